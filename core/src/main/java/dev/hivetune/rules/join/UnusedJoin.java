package dev.hivetune.rules.join;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.DuplicateRows;
import dev.hivetune.plan.properties.UniqueKeys;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.plan.shape.SourceUses;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.FromItem;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A left join keeps every row, so one of which no column is read either does nothing or repeats rows. */
@Manual(what = """
        A `LEFT JOIN` of which the query reads no column.
        """, why = """
        It is usually left over from a column that was dropped. It removes no row, yet its table is read and shuffled. Where
        its key repeats it also multiplies rows, and every count and sum above it is too high.
        """, safety = """
        The join is removed if it cannot change the answer:

        - The subquery's own `GROUP BY`, `DISTINCT` or `row_number() = 1` makes its key unique, and both sides of the
          key are known to have one type. The strings `'1'` and `'01'` both equal the number 1, so that needs the DDL,
          unless both sides come from one column of one table.
        - Or duplicates make no difference, as under `SELECT DISTINCT` or `count(DISTINCT …)`.

        Otherwise it is only reported. A primary or unique key counts only if it says `RELY`, since nothing enforces it.
        Not reported: a query with a `*`, an unquoted placeholder, or an unqualified column whose table is unknown.
        """)
public final class UnusedJoin implements StatementRule {
    private static final String STRATEGY = "remove-join";

    @Override
    public String name() {
        return "unused-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<String> strategies() {
        return List.of(STRATEGY);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.runsJoin();
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        return statement.blocks().stream()
                .filter(block -> FromClause.joins(block).stream().anyMatch(UnusedJoin::isLeftJoinWithOn))
                .flatMap(block -> findings(statement, new SourceUses(new JoinGraph(statement.bound(), block)), block))
                .toList();
    }

    private static boolean isLeftJoinWithOn(Relation.Join join) {
        return join.syntax().kind() == FromItem.Join.Kind.LEFT
                && join.syntax().on().isPresent();
    }

    /** All that can go are one finding, so that a block is rewritten and verified once. */
    private static Stream<Finding> findings(ScriptStatement statement, SourceUses uses, Relation.Block block) {
        List<Relation.Join> joins = FromClause.joins(block);
        List<Relation.Join> unused = joins.stream()
                .filter(join -> isLeftJoinWithOn(join) && suppliesNothing(join, uses))
                .toList();
        if (unused.isEmpty()
                || joins.stream().anyMatch(join -> !join.syntax().using().isEmpty())
                || statement.estimator().usage().evaluations(block) == 0) {
            return Stream.empty();
        }
        Map<Boolean, List<Relation.Join>> byEffect =
                unused.stream().collect(Collectors.partitioningBy(join -> changesNothing(join, block, statement)));
        List<Relation.Join> idle = byEffect.getOrDefault(true, List.of());
        return Stream.concat(
                idle.isEmpty() ? Stream.empty() : Stream.of(removal(idle, block, statement)),
                byEffect.getOrDefault(false, List.of()).stream().map(join -> warning(join, statement)));
    }

    private static boolean suppliesNothing(Relation.Join join, SourceUses uses) {
        Span on = join.syntax().on().orElseThrow().span();
        return uses.of(join.right()).stream().allMatch(use -> on.contains(use.span()))
                && uses.whyIncomplete(join.right()).isEmpty();
    }

    private static boolean changesNothing(Relation.Join join, Relation.Block block, ScriptStatement statement) {
        UniqueKeys keys = statement.properties().uniqueKeys();
        DuplicateRows duplicates = statement.properties().duplicateRows();
        return keys.hasOneMatch(join, JoinSide.RIGHT, keys.types()::areAlike)
                || (duplicates.areIgnoredInInputOf(block)
                        && FromClause.parts(block).stream().noneMatch(duplicates::mayTellCopiesApart));
    }

    private static Finding removal(List<Relation.Join> joins, Relation.Block block, ScriptStatement statement) {
        Candidate candidate = new Candidate(
                joins.size() == 1 ? "the join and its scan are removed" : "the joins and their scans are removed",
                joins.stream()
                        .<QueryChange>map(join -> new JoinChange.RemoveJoin(block, join))
                        .toList(),
                Optional.of(block),
                List.of("the join adding no duplicates that reach the result"));
        return new Finding(
                placeOf(joins.get(0)),
                Severity.WARNING,
                "no column of " + joins.stream().map(UnusedJoin::nameOf).collect(joining(" or "))
                        + " is read, and the LEFT JOIN cannot change the result",
                Proposal.needed(statement, STRATEGY, candidate));
    }

    private static Finding warning(Relation.Join join, ScriptStatement statement) {
        boolean lacksOnlyTypes =
                statement.properties().uniqueKeys().hasOneMatch(join, JoinSide.RIGHT, (column, value) -> true);
        return Finding.warning(
                placeOf(join),
                "no column of " + nameOf(join) + " is read, so the LEFT JOIN can only multiply rows",
                lacksOnlyTypes
                        ? "its key is unique, so remove it if both sides of the join condition have the same type; with --schema, hivetune can check that"
                        : "remove it: if its key is unique the result stays the same, and otherwise the duplicates that it causes go away");
    }

    /** The alias, since a subquery may take many lines. */
    private static Span placeOf(Relation.Join join) {
        return FromClause.alias(join.right()).orElseThrow().span();
    }

    private static String nameOf(Relation.Join join) {
        return FromClause.alias(join.right()).orElseThrow().text();
    }
}
