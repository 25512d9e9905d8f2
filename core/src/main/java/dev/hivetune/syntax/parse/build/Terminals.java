package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import dev.hivetune.syntax.grammar.HiveQlParser.CountContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FunctionNameContext;
import dev.hivetune.syntax.grammar.HiveQlParser.IdentifierContext;
import dev.hivetune.syntax.grammar.HiveQlParser.NameListContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PropertiesContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PropertyContext;
import dev.hivetune.syntax.grammar.HiveQlParser.StringContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableNameContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TypeContext;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds what every part of the tree ends in: names, strings, counts and types. */
final class Terminals {
    /** A script uses few names many times, and its tree holds each once. */
    private final Map<String, Name> names = new HashMap<>();

    private final DialectNotes notes = new DialectNotes();

    DialectNotes notes() {
        return notes;
    }

    /** Builds a part that the grammar makes optional. */
    static <C, T> Optional<T> optional(@Nullable C context, Function<C, T> build) {
        return context == null ? Optional.empty() : Optional.of(build.apply(context));
    }

    static <C, T> List<T> each(List<C> contexts, Function<C, T> build) {
        if (contexts.size() == 1) {
            return List.of(build.apply(contexts.get(0)));
        }
        List<T> built = new ArrayList<>(contexts.size());
        for (C context : contexts) {
            built.add(build.apply(context));
        }
        return List.copyOf(built);
    }

    String text(Token token) {
        return token.getText();
    }

    Name name(ParserRuleContext context) {
        if (context instanceof IdentifierContext || context instanceof FunctionNameContext) {
            noteSparkName(context.getStart());
        }
        return name(context.getStart(), span(context));
    }

    private void noteSparkName(Token token) {
        if (token.getType() == HiveQlLexer.END) {
            notes.sparkOnly(span(token), "END as a name", "Hive needs backticks around it");
        } else if (token.getType() == HiveQlLexer.EXISTS) {
            notes.sparkOnly(span(token), "the function exists", "in Hive, EXISTS takes a subquery");
        } else if (token.getType() == HiveQlLexer.CHARSET) {
            // The name of a character set may have a dash, so the lexer has taken a subtraction for one token.
            if (text(token).contains("-")) {
                throw new SyntaxException(span(token), "a name that starts with _ needs backticks");
            }
            notes.sparkOnly(span(token), "a name that starts with _", "Hive needs backticks around it");
        }
    }

    Name name(Token token, Span span) {
        String text = text(token);
        boolean quoted = token.getType() == HiveQlLexer.QUOTED_NAME;
        String name = quoted ? text.substring(1, text.length() - 1).replace("``", "`") : text;
        Name first = names.computeIfAbsent(name, Name::unwritten);
        return new Name(span, first.text(), first.key());
    }

    List<Name> names(@Nullable NameListContext context) {
        return context == null ? List.of() : each(context.anyName(), this::name);
    }

    QualifiedName qualifiedName(TableNameContext context) {
        Name first = name(context.identifier());
        if (context.anyName() != null) {
            return new QualifiedName(span(context), Optional.of(first), name(context.anyName()));
        }
        // SHOW CREATE TABLE in Hive 2 prints `db.table`, and Hive 2 reads it back.
        int dot = first.text().indexOf('.');
        if (dot > 0 && !Placeholders.occurIn(first.text())) {
            Name database = new Name(first.span(), first.text().substring(0, dot));
            return new QualifiedName(
                    first.span(),
                    Optional.of(database),
                    new Name(first.span(), first.text().substring(dot + 1)));
        }
        return new QualifiedName(first.span(), Optional.empty(), first);
    }

    String string(StringContext context) {
        return String.join("", each(context.STRING(), piece -> StringLiterals.value(text(piece.getSymbol()))));
    }

    Map<String, String> properties(@Nullable PropertiesContext context) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (context != null) {
            for (PropertyContext property : context.property()) {
                properties.put(
                        string(property.key),
                        optional(property.text, this::string).orElse(""));
            }
        }
        return Collections.unmodifiableMap(properties);
    }

    /** A number, a string or a placeholder. */
    Expression constant(Token token) {
        Span span = span(token);
        return switch (token.getType()) {
            case HiveQlLexer.NUMBER -> new Expression.Literal(span, Expression.Literal.Kind.NUMBER, text(token));
            case HiveQlLexer.STRING ->
                new Expression.Literal(span, Expression.Literal.Kind.STRING, StringLiterals.value(text(token)));
            default -> new Expression.Placeholder(span, text(token));
        };
    }

    Expression count(CountContext context) {
        return constant(context.getStart());
    }

    TypeName type(TypeContext context) {
        return new TypeBuilder(this).type(context);
    }
}
