package dev.hivetune.rewrite.print;

import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes new expressions, with the parentheses that they need. */
record ExpressionPrinter(Source source, Style style, ColumnNames names) {
    private static final int LINE_WIDTH = 80;

    /** From the lowest. */
    private enum Precedence {
        OR,
        AND,
        COMPARISON,
        ARITHMETIC,
        ATOM
    }

    Sql of(NewExpression expression) {
        if (expression instanceof NewColumn column) {
            return names.of(column);
        } else if (expression instanceof NewExpression.Kept kept) {
            return kept(kept);
        } else if (expression instanceof NewExpression.KeptName kept) {
            return names.spelling(kept.name());
        } else if (expression instanceof NewExpression.StoredName stored) {
            return Names.written(stored.name());
        } else if (expression instanceof NewExpression.Qualified qualified) {
            return names.spelling(qualified.table()).then(".").then(of(qualified.column()));
        } else if (expression instanceof NewExpression.Keyword word) {
            return style.word(
                    switch (word) {
                        case NULL -> "null";
                        case STAR -> "*";
                        case GROUPING_ID -> "grouping__id";
                    });
        } else if (expression instanceof NewExpression.IntegerValue number) {
            return Sql.of(String.valueOf(number.value()));
        } else if (expression instanceof NewExpression.Text text) {
            return Sql.of(Expression.Literal.quoted(text.value()));
        } else if (expression instanceof NewExpression.Call call
                && call.function().equals("array")) {
            return style.sql("array(?)", style.filled(each(call.arguments())));
        } else if (expression instanceof NewExpression.Call call) {
            return style.sql(call.function() + (call.distinct() ? "(distinct ?)" : "(?)"), commas(call.arguments()));
        } else if (expression instanceof NewExpression.Filtered filtered) {
            return style.sql("? filter (where ?)", of(filtered.aggregate()), of(filtered.condition()));
        } else if (expression instanceof NewExpression.Windowed windowed) {
            return window(windowed);
        } else if (expression instanceof NewExpression.Cast cast) {
            return style.sql("cast(? as ?)", of(cast.operand()), style.word(cast.type()));
        } else if (expression instanceof NewExpression.Case choice) {
            return choice(choice);
        }
        return operation((NewExpression.Operation) expression);
    }

    List<Sql> each(List<? extends NewExpression> expressions) {
        return expressions.stream().map(this::of).toList();
    }

    Sql commas(List<? extends NewExpression> expressions) {
        return Sql.join(", ", each(expressions));
    }

    /** Fit to stand in any place of the user's text. */
    Sql asOperand(NewExpression expression) {
        return operand(expression, Precedence.ATOM);
    }

    Sql asOperandOfAnd(NewExpression condition) {
        return operand(condition, Precedence.AND);
    }

    /** A WHERE clause: on one line if that is short, and otherwise with each condition on its own. */
    Sql where(List<NewExpression> conditions) {
        Sql line = of(NewExpression.allOf(conditions));
        if (line.fitsIn(LINE_WIDTH)) {
            return style.sql("where ?", line);
        }
        List<Sql> lines = new ArrayList<>();
        conditions.forEach(
                condition -> lines.add(style.sql(lines.isEmpty() ? "where ?" : "  and ?", alternatives(condition))));
        return Sql.stack(lines);
    }

    private Sql alternatives(NewExpression condition) {
        Sql line = asOperandOfAnd(condition);
        if (line.fitsIn(LINE_WIDTH)
                || !(condition instanceof NewExpression.Operation operation
                        && operation.operator() == NewExpression.NewOperator.OR)) {
            return line;
        }
        List<Sql> lines = new ArrayList<>();
        operation.operands().forEach(operand -> lines.add(style.sql(lines.isEmpty() ? "(?" : " or ?", of(operand))));
        return Sql.stack(lines).then(")");
    }

    /** On one line if that is short, and otherwise with each branch on its own. */
    private Sql choice(NewExpression.Case choice) {
        List<Sql> branches = new ArrayList<>();
        choice.branches()
                .forEach(branch ->
                        branches.add(style.sql("when ? then ?", of(branch.condition()), of(branch.result()))));
        choice.otherwise().ifPresent(value -> branches.add(style.sql("else ?", of(value))));
        Sql line = Sql.join(" ", branches);
        return style.sql("case ? end", line.fitsIn(LINE_WIDTH) ? line : Sql.stack(branches));
    }

    private Sql window(NewExpression.Windowed windowed) {
        List<Sql> clauses = new ArrayList<>();
        if (!windowed.partition().isEmpty()) {
            clauses.add(style.sql("partition by ?", commas(windowed.partition())));
        }
        windowed.order().ifPresent(key -> clauses.add(style.sql("order by ?", of(key))));
        return style.sql("? over (?)", of(windowed.call()), Sql.join(" ", clauses));
    }

    private Sql kept(NewExpression.Kept kept) {
        if (kept.replaced().isEmpty()) {
            return Sql.copy(source, kept.syntax().span());
        }
        List<Edit> edits = kept.replaced().entrySet().stream()
                .map(part -> style.replace(source, part.getKey(), asOperand(part.getValue())))
                .toList();
        return Sql.copy(source, kept.syntax().span(), new Edits(edits));
    }

    private Sql operation(NewExpression.Operation operation) {
        List<NewExpression> operands = operation.operands();
        return switch (operation.operator()) {
            // Nobody should have to know that AND binds more tightly.
            case OR ->
                Sql.join(
                        style.sql(" or ").lines().get(0),
                        operands.stream()
                                .map(part -> isNewAnd(part) ? asOperand(part) : of(part))
                                .toList());
            case AND -> conjunction(operands);
            case EQUAL -> infix("=", operands, Precedence.ARITHMETIC);
            case GREATER -> infix(">", operands, Precedence.ARITHMETIC);
            case DIVIDE -> infix("/", operands, Precedence.ATOM);
            case MODULO -> infix("%", operands, Precedence.ATOM);
            case IN -> style.sql("? in (?)", asOperand(operands.get(0)), commas(operands.subList(1, operands.size())));
            case IS_NULL -> style.sql("? is null", asOperand(operands.get(0)));
            case IS_NOT_NULL -> style.sql("? is not null", asOperand(operands.get(0)));
        };
    }

    /** An operand of several lines starts on a line of its own, or it would hang far to the right. */
    private Sql conjunction(List<NewExpression> operands) {
        List<Sql> texts = operands.stream().map(this::asOperandOfAnd).toList();
        if (texts.stream().allMatch(text -> text.lines().size() == 1)) {
            return Sql.join(style.sql(" and ").lines().get(0), texts);
        }
        return Sql.stack(IntStream.range(0, texts.size())
                .mapToObj(i -> i == 0 ? texts.get(i) : style.sql("and ?", texts.get(i)))
                .toList());
    }

    private static boolean isNewAnd(NewExpression expression) {
        return expression instanceof NewExpression.Operation operation
                && operation.operator() == NewExpression.NewOperator.AND;
    }

    private Sql infix(String operator, List<NewExpression> operands, Precedence least) {
        return Sql.join(
                style.sql(" " + operator + " ").lines().get(0),
                operands.stream().map(operand -> operand(operand, least)).toList());
    }

    private Sql operand(NewExpression expression, Precedence least) {
        return precedenceOf(expression).compareTo(least) >= 0 ? of(expression) : style.sql("(?)", of(expression));
    }

    private static Precedence precedenceOf(NewExpression expression) {
        if (expression instanceof NewExpression.Operation operation) {
            return switch (operation.operator()) {
                case OR -> Precedence.OR;
                case AND -> Precedence.AND;
                case DIVIDE, MODULO -> Precedence.ARITHMETIC;
                case EQUAL, GREATER, IN, IS_NULL, IS_NOT_NULL -> Precedence.COMPARISON;
            };
        }
        return expression instanceof NewExpression.Kept kept ? precedenceOf(kept.syntax()) : Precedence.ATOM;
    }

    private static Precedence precedenceOf(Expression written) {
        if (written instanceof Expression.Operation operation) {
            return switch (operation.operator()) {
                case OR -> Precedence.OR;
                case INDEX, ROW -> Precedence.ATOM;
                default -> Precedence.AND;
            };
        }
        return written instanceof Expression.Quantified ? Precedence.AND : Precedence.ATOM;
    }
}
