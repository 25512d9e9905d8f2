package dev.hivetune.rules.fusion;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Bindings;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Operands of a UNION ALL filter the same input, or pick other columns from it.
 *
 * <pre>
 * SELECT id, 'a', a FROM t WHERE p       SELECT id, tag, CASE WHEN tag = 'a' THEN a ELSE b END
 * UNION ALL                          →   FROM (SELECT id, a, b, p AS is_wanted FROM t) shared
 * SELECT id, 'b', b FROM t               LATERAL VIEW explode(array(if(is_wanted, 'a', NULL), 'b')) branches AS tag
 *                                        WHERE tag IS NOT NULL
 * </pre>
 */
@Manual(what = """
        A `UNION ALL` whose branches filter one table, join or CTE in several ways, or turn its columns into rows.
        """, why = """
        Each branch reads and joins the input again, and computes a CTE again. Neither Hive nor Spark shares that work
        below a union. One pass can give each row to the branches that want it.
        """, example = """
        Where the branches compare one column with different constants, no row is wanted twice, and a `CASE` is enough.
        Copying rows costs about what reading a plain table does, so the [cost model](../reference/statistics.md) mostly chooses
        it for a costly input.
        """, safety = """
        A row that several branches want still appears once for each. Results keep their names, labels and types. Left
        alone: a branch with a `*`, and what [united-aggregates](united-aggregates.md) leaves alone.
        """)
public final class UnitedScans implements QueryRule<UnionSite> {
    @Override
    public String name() {
        return "united-scans";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return UnionSite.mayBeIn(statement);
    }

    @Override
    public Shape<UnionSite> shape() {
        return statement -> UnionSite.in(statement, operand -> !operand.aggregates(), operand -> List.of());
    }

    @Override
    public Optional<Fault> faultAt(UnionSite site) {
        return Optional.of(new Fault(
                site.span(),
                Severity.WARNING,
                site.fusion().size() + " branches of a union each read "
                        + site.fusion().subject()));
    }

    @Override
    public List<Precondition<UnionSite>> preconditions() {
        return UnionSite.PRECONDITIONS;
    }

    @Override
    public List<Strategy<UnionSite>> rewriteStrategies() {
        return List.of(Strategy.of("one-scan", UnitedScans::candidate));
    }

    private static Candidate candidate(UnionSite site) {
        Fusion fusion = site.fusion();
        FusedFilter filter = new FusedFilter(fusion);
        return Candidate.of(
                "one pass over " + fusion.subject() + " for " + fusion.size() + " branches of the union",
                site.replacedBy(filter.isExclusive() && filter.isExact() ? withoutCopies(site) : withCopies(site)));
    }

    private static NewQuery.Block withoutCopies(UnionSite site) {
        Fusion fusion = site.fusion();
        Function<List<Integer>, NewExpression> isOneOf = members -> NewExpression.anyOf(
                members.stream().map(fusion::filterOf).map(NewExpression::allOf).toList());
        List<NewQuery.Item> items = IntStream.range(0, site.width())
                .mapToObj(position -> new MemberChoice(
                                fusion, member -> fusion.moved(member, site.item(member, position)))
                        .by(isOneOf))
                .map(NewQuery.Item::of)
                .toList();
        return NewQuery.Block.of(items, fusion.source()).filteredBy(fusion.where());
    }

    private static NewQuery.Block withCopies(UnionSite site) {
        Fusion fusion = site.fusion();
        Bindings bindings = fusion.statement().bindings();
        FusedColumns columns = new FusedColumns(fusion);
        Unpivot unpivot = new Unpivot(site);
        List<NewQuery.Item> items = IntStream.range(0, site.width())
                .mapToObj(position -> unpivot.item(
                        position,
                        member -> NewExpression.replacing(
                                site.item(member, position),
                                part -> bindings.reference(part).map(any -> columns.value(member, part)))))
                .map(NewQuery.Item::of)
                .toList();
        return unpivot.select(items, columns, "shared", columns::flag);
    }
}
