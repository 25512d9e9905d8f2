package dev.hivetune.rules.join.keyless;

import static dev.hivetune.rewrite.Precondition.refusing;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.plan.shape.SourceUses;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.join.ReadColumns;
import dev.hivetune.rules.join.WithSettingOff;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Select;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An OR of equalities leaves a join with no key. */
@Manual(what = """
        A join on one key or another, as in `ON a.id = b.id OR a.device = b.device`.
        """, why = """
        An engine can hash or shuffle only by an equality that every match satisfies. With an `OR` there is none, so every
        row is compared with every row of the other side, often in one task. Hive 2 refuses such a join as a Cartesian product.
        """, example = """
        The `OR` may stand in `WHERE` too, and each operand may have further conditions. One in which all operands share a key
        is not reported, since engines find that key themselves.

        A `LEFT JOIN` becomes inner joins and one last `LEFT JOIN`, which returns an unmatched row only if no key has a
        match. Where the target may be Hive 3 and a decimal passes through the join, the statement also gets
        `hive.mapjoin.hybridgrace.hashtable=false`.
        """, safety = """
        Each later join leaves out the pairs that an earlier one has found, so no row is counted twice, and real duplicates
        stay. `coalesce` keeps a pair whose earlier key is NULL.

        Only reported, with what to do:

        - A right, full, semi or anti join, or a join inside the NULL-filled side of an outer join.
        - A `LEFT JOIN` whose operands are not plain equalities, or whose keys are not known to have one type.
        - More than eight operands, a second such join in the `FROM` clause, or a clause of over 2,000 characters.
        - `rand()`, `LIMIT`, a sample, a UDF or an unquoted placeholder in `FROM` or `WHERE`, which would be run twice.
        - Grouping sets, a subquery in the select list, a join hint, or a `*` without DDL.
        - The [hazards](../reference/targets.md#hazards) of the target.
        """)
public final class OrJoin implements QueryRule<CartesianJoin> {
    /** Each copy of the clauses repeats all the operands before its own. */
    private static final int MOST_OPERANDS = 8;

    /** In characters. Nobody would keep copies of more in step, and those of nested joins would double at each level. */
    private static final int LONGEST_COPIED = 2000;

    private static final List<Precondition<CartesianJoin>> PRECONDITIONS = List.of(
            refusing(
                    site -> site.graph().isPadded(site.join()) || site.graph().onlyFilters(site.join()),
                    "the join is inside an outer, semi or anti join, which needs all its rows at once"),
            refusing(
                    site -> !FromClause.isInner(site.join())
                            && JoinPerKey.keptRows(site).isEmpty(),
                    "only an inner join can be split, or a LEFT JOIN on plain keys whose types are known to agree"),
            refusing(
                    site -> site.alternatives().orElseThrow().operands().size() > MOST_OPERANDS,
                    "it would take more than " + MOST_OPERANDS + " joins"),
            refusing(
                    OrJoin::wouldRepeatTooMuch,
                    "each of those joins would repeat a long FROM clause, or another join on an OR"),
            site -> new SourceUses(site.graph()).doubt(),
            site -> new SourceUses(site.graph())
                    .possibleAlias()
                    .map(name -> name + " seems to be an alias from its own select list"),
            OrJoin::unrepeatablePart,
            refusing(
                    site -> !canBeTakenApart(site),
                    "it has grouping sets, a subquery in its select list or a * that cannot be spelled out"));

    @Override
    public String name() {
        return "or-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return CartesianJoin.mayOccurIn(statement);
    }

    @Override
    public Shape<CartesianJoin> shape() {
        return CartesianJoin::in;
    }

    @Override
    public Optional<Fault> faultAt(CartesianJoin site) {
        return site.alternatives()
                .map(
                        or -> new Fault(
                                or.span(),
                                Severity.WARNING,
                                "the OR leaves the join without a key, so every row is compared with every row of the other side"));
    }

    @Override
    public List<Precondition<CartesianJoin>> preconditions() {
        return PRECONDITIONS;
    }

    @Override
    public List<Strategy<CartesianJoin>> rewriteStrategies() {
        return List.of(
                new JoinPerKey(),
                new WithSettingOff<>(new JoinPerKey(), HiveSetting.HYBRID_GRACE_HASH_JOIN, CartesianJoin::statement));
    }

    @Override
    public Optional<Finding> inspect(ScriptStatement statement, CartesianJoin site, Optional<String> forcedStrategy) {
        return QueryRule.super.inspect(statement, site, forcedStrategy).map(Proposal::neededUnlessMeasured);
    }

    @Override
    public Finding.Advice blocked(ScriptStatement statement, CartesianJoin site, String reason) {
        return new Finding.Suggestion((site.join().syntax().kind() == FromItem.Join.Kind.LEFT
                        ? "if one match is enough, LEFT JOIN once on each key and take the columns with coalesce"
                        : "join once on each key, and put the results together with UNION ALL")
                + "; not rewritten, since " + reason);
    }

    private static boolean wouldRepeatTooMuch(CartesianJoin site) {
        Span from = site.block().syntax().from().orElseThrow().span();
        return from.end() - from.start() > LONGEST_COPIED
                || site.graph().keylessJoins().stream()
                        .anyMatch(other -> !other.syntax()
                                        .span()
                                        .equals(site.join().syntax().span())
                                && new CartesianJoin(site.statement(), site.graph(), other)
                                        .alternatives()
                                        .isPresent());
    }

    private static Optional<String> unrepeatablePart(CartesianJoin site) {
        Determinism determinism = new Determinism(site.statement().functions());
        return determinism
                .whyNondeterministic(site.block().from().orElseThrow())
                .or(() -> site.block()
                        .syntax()
                        .where()
                        .flatMap(where -> determinism.whyNondeterministic(where.expression())))
                .or(() -> site.block().subqueries().stream()
                        .flatMap(subquery -> determinism.whyNondeterministic(subquery).stream())
                        .findFirst())
                .map(doubt -> "it depends on " + doubt + ", which cannot safely be repeated");
    }

    private static boolean canBeTakenApart(CartesianJoin site) {
        Select select = site.block().syntax();
        return ReadColumns.canBeListed(select)
                && !(site.block().columns().isOpen() && Stars.in(select))
                && !site.statement().hasGroupingSets()
                && Expression.withDescendants(select.resultExpressions()).stream()
                        .noneMatch(Expression.Subquery.class::isInstance);
    }
}
