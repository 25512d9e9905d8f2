package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;

import dev.hivetune.syntax.grammar.HiveQlParser.GroupByClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.GroupingSetContext;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds a GROUP BY clause, with its ROLLUP, CUBE or GROUPING SETS. */
final class GroupByBuilder {
    /** The sets of a cube beside other keys are listed one by one. */
    private static final int MOST_CUBED_KEYS = 10;

    private final Terminals terminals;
    private final ExpressionBuilder expressions;

    GroupByBuilder(Terminals terminals, ExpressionBuilder expressions) {
        this.terminals = terminals;
        this.expressions = expressions;
    }

    Select.GroupBy groupBy(GroupByClauseContext context) {
        List<Expression> keys = each(context.expression(), expressions::expression);
        Optional<Select.GroupBy> mixed = keysAndCube(context, keys);
        if (mixed.isPresent()) {
            terminals
                    .notes()
                    .sparkOnly(
                            keys.get(keys.size() - 1).span(), "a CUBE beside other keys", "Hive needs GROUPING SETS");
            return mixed.get();
        }
        keys.stream()
                .filter(key -> isSetOfKeys(key, context))
                .findFirst()
                .ifPresent(key -> terminals
                        .notes()
                        .differsOnSpark(
                                key.span(),
                                "hivetune does not support this form of ROLLUP or CUBE; write GROUPING SETS"));
        if (context.groupingSets() != null) {
            List<List<Expression>> sets = each(context.groupingSets().groupingSet(), this::groupingSet);
            List<Expression> all =
                    keys.isEmpty() ? sets.stream().flatMap(List::stream).toList() : keys;
            return new Select.GroupBy(span(context), all, Select.GroupBy.Kind.GROUPING_SETS, sets);
        }
        Select.GroupBy.Kind kind = context.kind == null
                ? Select.GroupBy.Kind.PLAIN
                : Select.GroupBy.Kind.valueOf(context.kind.getText().toUpperCase(Locale.ROOT));
        return new Select.GroupBy(span(context), keys, kind, List.of());
    }

    /** Spark's {@code a, CUBE (b, c)}, as the grouping sets that it stands for. The set of all keys comes first. */
    private Optional<Select.GroupBy> keysAndCube(GroupByClauseContext context, List<Expression> written) {
        if (written.size() < 2
                || context.kind != null
                || context.groupingSets() != null
                || !(written.get(written.size() - 1) instanceof Expression.Call cube
                        && cube.name().equals("cube"))) {
            return Optional.empty();
        }
        List<Expression> keys = Stream.concat(written.stream().limit(written.size() - 1), cube.arguments().stream())
                .toList();
        if (cube.arguments().size() > MOST_CUBED_KEYS
                || keys.stream()
                        .anyMatch(key -> isSetOfKeys(key, context)
                                || ExpressionBuilder.unpacked(key).size() > 1)) {
            return Optional.empty();
        }
        List<List<Expression>> sets = IntStream.range(0, 1 << cube.arguments().size())
                .mapToObj(id -> IntStream.range(0, keys.size())
                        .filter(i -> keys.size() - i > MOST_CUBED_KEYS || (id >> (keys.size() - 1 - i)) % 2 == 0)
                        .mapToObj(keys::get)
                        .toList())
                .toList();
        return Optional.of(new Select.GroupBy(span(context), keys, Select.GroupBy.Kind.GROUPING_SETS, sets));
    }

    /** To Hive, {@code a, CUBE (b, c)} calls a function, and {@code CUBE ((a, b), c)} has a struct for a key. */
    private static boolean isSetOfKeys(Expression key, GroupByClauseContext clause) {
        return key instanceof Expression.Call call
                ? call.name().equals("cube") || call.name().equals("rollup")
                : clause.kind != null
                        && clause.WITH() == null
                        && ExpressionBuilder.unpacked(key).size() > 1;
    }

    private List<Expression> groupingSet(GroupingSetContext context) {
        return context.single == null
                ? each(context.expression(), expressions::expression)
                : ExpressionBuilder.unpacked(expressions.expression(context.single));
    }
}
