package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An expression as it was written. What its names refer to is the binder's business. */
public sealed interface Expression {
    Span span();

    /** The expressions directly inside this one, in the order written. A subquery's own are not among them. */
    default List<Expression> children() {
        return List.of();
    }

    /** This expression and all inside it, outermost first. */
    default Stream<Expression> descendants() {
        return children().isEmpty() ? Stream.of(this) : withDescendants(List.of(this)).stream();
    }

    /** Each of some expressions, followed by all inside it. */
    static List<Expression> withDescendants(List<Expression> expressions) {
        List<Expression> found = new ArrayList<>();
        Deque<Expression> pending = new ArrayDeque<>();
        pushInOrder(expressions, pending);
        while (!pending.isEmpty()) {
            Expression next = pending.pop();
            found.add(next);
            pushInOrder(next.children(), pending);
        }
        return found;
    }

    private static void pushInOrder(List<Expression> expressions, Deque<Expression> stack) {
        for (int i = expressions.size() - 1; i >= 0; i--) {
            stack.push(expressions.get(i));
        }
    }

    /** The tree has {@code x IN (1)} inside {@code x NOT IN (1)}, but the text has no such piece to replace. */
    default List<Expression> writtenChildren() {
        List<Expression> children = children();
        return children.size() == 1 && children.get(0).span().equals(span())
                ? children.get(0).children()
                : children;
    }

    default Expression withoutParentheses() {
        return this instanceof Parenthesized outer ? outer.inner().withoutParentheses() : this;
    }

    /** A constant. A number's {@code value} keeps its suffix; a string's has its escapes resolved. */
    record Literal(Span span, Kind kind, String value) implements Expression {
        public enum Kind {
            NULL,
            BOOLEAN,
            NUMBER,
            STRING,
            DATE,
            TIMESTAMP,
            TIMESTAMPLOCALTZ
        }

        /** Clients split at semicolons and substitute variables before Hive sees the quotes. */
        private static final Pattern NEEDS_ESCAPE = Pattern.compile("(['\\\\])|[;\\x00-\\x1f]|\\$(?=\\{)");

        /** The string literal that means exactly this text. */
        public static String quoted(String text) {
            String escaped = NEEDS_ESCAPE
                    .matcher(text)
                    .replaceAll(found -> Matcher.quoteReplacement(
                            found.group(1) != null
                                    ? "\\" + found.group()
                                    : "\\%03o".formatted((int) found.group().charAt(0))));
            return "'" + escaped + "'";
        }
    }

    /** A placeholder outside any string or name. It stands for unknown text, which need not be one expression. */
    record Placeholder(Span span, String text) implements Expression {}

    record Identifier(Name name) implements Expression {
        @Override
        public Span span() {
            return name.span();
        }
    }

    /** {@code a.b}: a column of the table {@code a}, or a field of the struct {@code a}. */
    record Field(Span span, Expression base, Name name) implements Expression {
        @Override
        public List<Expression> children() {
            return List.of(base);
        }
    }

    /** {@code *} or {@code t.*}, in a select list or as an argument. */
    record Star(Span span, Optional<Name> table) implements Expression {}

    record Parenthesized(Span span, Expression inner) implements Expression {
        @Override
        public List<Expression> children() {
            return List.of(inner);
        }
    }

    record Operation(Span span, Operator operator, List<Expression> operands) implements Expression {
        @Override
        public List<Expression> children() {
            return operands;
        }
    }

    /** A function call. EXTRACT, FLOOR … TO and TRIM … FROM are the calls that Hive makes of them.
     * {@code filter} is the condition of an aggregate's FILTER clause, which only Spark has. */
    record Call(
            Span span,
            QualifiedName function,
            boolean distinct,
            List<Expression> arguments,
            List<SortKey> withinGroup,
            Optional<Expression> filter,
            boolean ignoreNulls,
            Optional<Window> over)
            implements Expression {
        public String name() {
            return function.key();
        }

        /** Under either of its names. */
        public boolean isCoalesce() {
            return name().equals("coalesce") || name().equals("nvl");
        }

        @Override
        public List<Expression> children() {
            if (withinGroup.isEmpty() && filter.isEmpty() && over.isEmpty()) {
                return arguments;
            }
            List<Expression> children = new ArrayList<>(arguments);
            withinGroup.forEach(key -> children.add(key.expression()));
            filter.ifPresent(children::add);
            over.ifPresent(window -> children.addAll(window.expressions()));
            return children;
        }
    }

    /** Spark's {@code x -> x + 1}, an argument of a function. In the body, a parameter is an {@link Identifier}. */
    record Lambda(Span span, List<Name> parameters, Expression body) implements Expression {
        @Override
        public List<Expression> children() {
            return List.of(body);
        }
    }

    record Case(Span span, Optional<Expression> operand, List<When> branches, Optional<Expression> otherwise)
            implements Expression {
        public record When(Expression condition, Expression result) {}

        @Override
        public List<Expression> children() {
            List<Expression> children = new ArrayList<>();
            operand.ifPresent(children::add);
            for (When branch : branches) {
                children.add(branch.condition());
                children.add(branch.result());
            }
            otherwise.ifPresent(children::add);
            return children;
        }
    }

    record Cast(Span span, Expression operand, TypeName type, Optional<String> format) implements Expression {
        @Override
        public List<Expression> children() {
            return List.of(operand);
        }
    }

    record Interval(Span span, Expression amount, Unit unit) implements Expression {
        public enum Unit {
            YEAR_TO_MONTH,
            DAY_TO_SECOND,
            YEAR,
            MONTH,
            WEEK,
            DAY,
            HOUR,
            MINUTE,
            SECOND
        }

        @Override
        public List<Expression> children() {
            return List.of(amount);
        }
    }

    /** An expression that holds a query. */
    sealed interface Subquery extends Expression {
        Query query();
    }

    record ScalarSubquery(Span span, Query query) implements Subquery {}

    record Exists(Span span, Query query) implements Subquery {}

    /** {@code x > ALL (query)} or {@code x > ANY (query)}; {@code x IN (query)} is {@code x = ANY (query)}. */
    record Quantified(Span span, Expression subject, Operator comparison, boolean all, Query query)
            implements Subquery {
        @Override
        public List<Expression> children() {
            return List.of(subject);
        }
    }
}
