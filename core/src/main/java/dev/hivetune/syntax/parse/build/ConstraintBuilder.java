package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.grammar.HiveQlParser.AnyNameContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ColumnConstraintContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ConstraintOptionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableConstraintContext;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the constraints of a column or a table. */
final class ConstraintBuilder {
    private final Terminals terminals;
    private final ExpressionBuilder expressions;

    ConstraintBuilder(Terminals terminals, ExpressionBuilder expressions) {
        this.terminals = terminals;
        this.expressions = expressions;
    }

    Constraint ofColumn(Name column, ColumnConstraintContext context) {
        Constraint.Declaration declared = declaration(context.anyName(), context.constraintOption());
        if (context.NULL() != null) {
            return new Constraint.NotNull(column, isEnforced(context.constraintOption()), declared);
        }
        if (context.REFERENCES() != null) {
            return new Constraint.ForeignKey(
                    List.of(column),
                    terminals.qualifiedName(context.tableName()),
                    terminals.names(context.nameList()),
                    declared);
        }
        if (context.DEFAULT() != null) {
            return new Constraint.Default(column, expressions.value(context.value()), declared);
        }
        if (context.CHECK() != null) {
            return new Constraint.Check(
                    expressions.expression(context.expression()), isEnforced(context.constraintOption()), declared);
        }
        return new Constraint.Key(
                List.of(column), context.PRIMARY() != null, saysRely(context.constraintOption()), declared);
    }

    Constraint ofTable(TableConstraintContext context) {
        Constraint.Declaration declared = declaration(context.anyName(), context.constraintOption());
        if (context.CHECK() != null) {
            return new Constraint.Check(
                    expressions.expression(context.expression()), isEnforced(context.constraintOption()), declared);
        }
        if (context.FOREIGN() != null) {
            return new Constraint.ForeignKey(
                    terminals.names(context.own),
                    terminals.qualifiedName(context.tableName()),
                    terminals.names(context.referenced),
                    declared);
        }
        return new Constraint.Key(
                terminals.names(context.own),
                context.PRIMARY() != null,
                saysRely(context.constraintOption()),
                declared);
    }

    private Constraint.Declaration declaration(@Nullable AnyNameContext name, List<ConstraintOptionContext> options) {
        return new Constraint.Declaration(optional(name, terminals::name), each(options, option -> span(option)));
    }

    private static boolean saysRely(List<ConstraintOptionContext> options) {
        return options.stream().anyMatch(option -> option.RELY() != null);
    }

    private static boolean isEnforced(List<ConstraintOptionContext> options) {
        return options.stream().noneMatch(option -> option.DISABLE() != null || option.NOT() != null);
    }
}
