package dev.hivetune.rules.bugs;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Valid SQL that Hive refuses to compile, where a small change makes it run. */
@Manual(what = """
        Valid SQL that the target Hive refuses to compile.
        """, why = """
        | Form | Hive | Error | Instead |
        |---|---|---|---|
        | Distinct aggregates over different columns, with `hive.groupby.skewindata=true` | all | 10022 | Turn the setting off for the statement. |
        | An aggregate of a column that is also a key of the grouping sets | 2, 3 | 10210 | Aggregate a copy under another name. |
        | A bare `NULL` column in `CREATE TABLE … AS` | all | 10305 | `CAST(NULL AS type)` |
        """, safety = """
        Nothing is rewritten: a statement that fails has no answer to compare a rewrite with.
        """)
public final class RefusedForm implements BlockRule {
    @Override
    public String name() {
        return "refused-form";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return statement.syntax() instanceof Statement.CreateTable
                || Blocks.hasGroupingSets(block)
                || statement.cluster().spreadsAtRandom();
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        List<Expression.Call> aggregates = block.resultCalls().stream()
                .filter(statement.functions()::isGroupAggregate)
                .toList();
        return Stream.of(
                        distinctsWithSkew(statement, aggregates),
                        aggregateOfKey(statement, block, aggregates),
                        untypedNull(statement, block))
                .flatMap(Optional::stream);
    }

    private static Optional<Finding> distinctsWithSkew(ScriptStatement statement, List<Expression.Call> aggregates) {
        List<Expression.Call> distinct =
                aggregates.stream().filter(Expression.Call::distinct).toList();
        long arguments = distinct.stream()
                .map(call -> call.arguments().stream()
                        .map(statement.bindings()::canonical)
                        .toList())
                .distinct()
                .count();
        return arguments > 1 && statement.runsQuery() && statement.cluster().spreadsAtRandom()
                ? Optional.of(refused(
                        distinct.get(0),
                        "Hive",
                        10022,
                        "distinct aggregates over different columns while hive.groupby.skewindata is on",
                        "SET hive.groupby.skewindata=false before this statement"))
                : Optional.empty();
    }

    private static Optional<Finding> aggregateOfKey(
            ScriptStatement statement, Relation.Block block, List<Expression.Call> aggregates) {
        if (statement.settings().target().onAnyVersion(Dialect::aggregatesGroupingSetKeys)
                || !Blocks.hasGroupingSets(block)) {
            return Optional.empty();
        }
        Set<Column> keys = block.syntax().groupingKeys().stream()
                .flatMap(key -> statement.bindings().column(key).stream())
                .collect(toSet());
        return aggregates.stream()
                .flatMap(call -> call.arguments().stream())
                .filter(argument -> statement
                        .bindings()
                        .column(argument)
                        .filter(keys::contains)
                        .isPresent())
                .findFirst()
                .map(argument -> refused(
                        argument,
                        statement.settings().target().title(),
                        10210,
                        "an aggregate of a column that is also a key of its grouping sets",
                        "select the column under a second name in a subquery, and aggregate that"));
    }

    private static Optional<Finding> untypedNull(ScriptStatement statement, Relation.Block block) {
        boolean definesColumns = statement.syntax() instanceof Statement.CreateTable
                && statement.bound().results().stream()
                        .anyMatch(result -> result.columns().equals(block.columns()));
        return block.syntax().items().stream()
                .map(Select.Item::expression)
                .filter(item -> definesColumns && Conditions.isNull(item))
                .findFirst()
                .map(item -> refused(
                        item,
                        "Hive",
                        10305,
                        "a column of untyped NULL in CREATE TABLE AS",
                        "give it a type, as in CAST(NULL AS STRING)"));
    }

    private static Finding refused(Expression place, String hive, int error, String what, String remedy) {
        return Finding.error(place.span(), hive + " refuses " + what + " (error " + error + ")", remedy);
    }
}
