package dev.hivetune.rules.join;

import static dev.hivetune.rewrite.Precondition.refusing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.plan.shape.SourceUses;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An inner join can change places with the inner and left joins before it, as long as it reads none of their tables.
 *
 * <pre>
 * FROM sales s                                   FROM sales s
 * JOIN returns r ON …                       →    JOIN days d ON s.day_id = d.day_id
 * JOIN days d ON s.day_id = d.day_id             JOIN returns r ON …
 * WHERE d.quarter = '2026Q1'                     WHERE d.quarter = '2026Q1'
 * </pre>
 */
@Manual(what = """
        A join with a filtered lookup table, such as one quarter of a calendar, that comes after a join of two big tables.
        """, why = """
        Spark joins in the order written. The big join gets every row, and may multiply them, before the lookup drops most.
        """, example = """
        A table counts as a lookup if it is joined on a declared key, or on its first column where that is `id` or is named after
        the table, as `day_id` is in `dim_day`. It counts as big if it is no lookup, and is partitioned or has lookups of its own.
        So the rule needs the DDL. With statistics, the estimate decides whether the move pays.
        """, safety = """
        Only the order of the joins changes, and no answer rests on a key being unique. Left alone: a `*` for all tables,
        `USING`, lateral views, `rand()`, a name that would become ambiguous, and the [hazards](../reference/targets.md#ansi-mode) of ANSI mode.
        A lookup does not pass a right or a full join, or an inner join with a table that may be a short list.
        """)
public final class LateFilter implements QueryRule<LateFilter.Site> {
    /** A block with the lookups that come late in it. */
    public record Site(ScriptStatement statement, JoinGraph graph, List<FilteredLookup> lookups) {}

    private static final List<Precondition<Site>> PRECONDITIONS = List.of(
            site -> new SourceUses(site.graph).doubt(),
            refusing(LateFilter::showsOrderOfTables, "a * shows the tables in the order of the joins"),
            refusing(
                    site -> site.lookups.stream().anyMatch(LateFilter::makesANameAmbiguous),
                    "a name in an ON clause would become ambiguous"),
            site -> Conditions.ofWhereAndOn(site.graph.block()).stream()
                    .flatMap(condition ->
                            new Determinism(site.statement.functions()).whyNondeterministic(condition).stream())
                    .findFirst()
                    .map(doubt -> doubt + " may give another result each time"));

    @Override
    public String name() {
        return "late-filter";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.of(EngineFamily.SPARK);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.runsQuery() && statement.hasBlock(LateFilter::hasSeveralJoins);
    }

    private static boolean hasSeveralJoins(Relation.Block block) {
        return block.from().orElse(null) instanceof Relation.Join last && last.left() instanceof Relation.Join;
    }

    @Override
    public Shape<Site> shape() {
        return statement -> statement.blocks().stream()
                .filter(block -> hasSeveralJoins(block)
                        && FromClause.joins(block).stream().skip(1).anyMatch(FromClause::isInner))
                .map(block -> new JoinGraph(statement.bound(), block))
                .map(graph -> new Site(statement, graph, FilteredLookup.in(graph)))
                .filter(site -> !site.lookups.isEmpty())
                .toList();
    }

    @Override
    public Optional<Fault> faultAt(Site site) {
        FilteredLookup first = site.lookups.get(0);
        return Optional.of(new Fault(
                aliasOf(first.join()).span(),
                Severity.WARNING,
                "the filter on " + aliasOf(first.join()).text() + " drops rows only after the join with "
                        + aliasOf(first.passed().get(0)).text()));
    }

    @Override
    public List<Precondition<Site>> preconditions() {
        return PRECONDITIONS;
    }

    @Override
    public List<Strategy<Site>> rewriteStrategies() {
        return List.of(Strategy.of("filter-first", LateFilter::filterFirst));
    }

    @Override
    public Optional<Finding> inspect(ScriptStatement statement, Site site, Optional<String> forcedStrategy) {
        return QueryRule.super.inspect(statement, site, forcedStrategy).map(Proposal::neededUnlessMeasured);
    }

    private static Candidate filterFirst(Site site) {
        String names = site.lookups.stream()
                .map(lookup -> aliasOf(lookup.join()).text())
                .collect(joining(", "));
        return Candidate.of(
                "the big join gets only the rows that have a match in " + names,
                new JoinChange.MoveJoins(
                        site.graph.block(),
                        site.lookups.stream()
                                .map(lookup -> new JoinChange.MovedJoin(lookup.join(), lookup.key(), lookup.passed()))
                                .toList()));
    }

    private static boolean showsOrderOfTables(Site site) {
        return Stars.inCalls(site.graph.block().syntax())
                || site.graph.block().syntax().items().stream()
                        .anyMatch(item -> item.expression() instanceof Expression.Star star
                                && star.table().isEmpty());
    }

    /** The ON clauses that it passes get its columns into their scope. */
    private static boolean makesANameAmbiguous(FilteredLookup lookup) {
        Columns columns = FromClause.ownColumnList(lookup.join().right()).orElseThrow();
        Set<String> names = columns.known().stream().map(Column::name).collect(toSet());
        return columns.isOpen()
                || lookup.passed().stream()
                        .flatMap(join -> join.syntax().on().stream())
                        .flatMap(Expression::descendants)
                        .anyMatch(part -> part instanceof Expression.Subquery
                                || (part instanceof Expression.Identifier bare
                                        && names.contains(bare.name().key())));
    }

    private static Name aliasOf(Relation.Join join) {
        return FromClause.alias(join.right()).orElseThrow();
    }
}
