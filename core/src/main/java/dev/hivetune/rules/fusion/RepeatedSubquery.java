package dev.hivetune.rules.fusion;

import static dev.hivetune.rewrite.Precondition.refusing;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Scalar subqueries of one block aggregate the same input.
 *
 * <pre>
 * SELECT (SELECT count(*) FROM t WHERE p),   →   SELECT a.n, a.s
 *        (SELECT sum(x) FROM t WHERE q)          FROM d CROSS JOIN (SELECT count(if(p, 1, NULL)) n, sum(if(q, x, NULL)) s
 * FROM d                                                            FROM t WHERE p OR q) a
 * </pre>
 *
 * The new query has exactly one row, so joining it neither adds rows nor drops any.
 */
@Manual(what = """
        Several scalar subqueries in one `SELECT` that aggregate the same table, join or CTE.
        """, why = """
        Each is a scan of its own. Spark merges only those with equal filters, and Hive shares at most the reading. One query with
        conditional aggregates gives all their values in one row.
        """, safety = """
        Only subqueries without `GROUP BY`, `HAVING` or `LIMIT` are taken, since those have exactly one row. Left alone:

        - A subquery that is correlated, or may be. Without the DDL, only a name with its table shows that it is not.
        - Those after the `GROUP BY` of a block that aggregates, and those beside a `*`, a `LATERAL VIEW` or an unquoted
          placeholder.
        - What [joined-aggregates](joined-aggregates.md) leaves alone in what the aggregates read and compute.
        """)
public final class RepeatedSubquery implements QueryRule<RepeatedSubquery.Site> {
    record Site(Relation.Block block, List<Use> uses, Fusion fusion) {}

    record Use(Expression.ScalarSubquery syntax, Subplan subplan) {}

    @Override
    public String name() {
        return "repeated-subquery";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.hasBlock(block -> block.subqueries().size() > 1);
    }

    @Override
    public Shape<Site> shape() {
        return statement -> statement.blocks().stream()
                .filter(block -> block.subqueries().size() > 1)
                .flatMap(block -> Fusion.groups(usesIn(block, statement), Use::subplan, use -> List.of()).stream()
                        .map(uses -> new Site(
                                block,
                                uses,
                                new Fusion(
                                        statement,
                                        uses.stream().map(Use::subplan).toList()))))
                .toList();
    }

    private static List<Use> usesIn(Relation.Block block, ScriptStatement statement) {
        List<Expression> places = new ArrayList<>();
        if (!Blocks.aggregates(block, statement.functions())) {
            block.syntax().items().forEach(item -> places.add(item.expression()));
        }
        places.addAll(Conditions.ofWhere(block.syntax()));
        List<Use> uses = new ArrayList<>();
        for (Expression part : Expression.withDescendants(places)) {
            if (part instanceof Expression.ScalarSubquery scalar
                    && scalar.query() instanceof Select
                    && statement.bindings().subquery(scalar).orElse(null) instanceof Relation.Block inner
                    && isUncorrelated(inner, statement)) {
                Subplan.of(statement.properties(), inner)
                        .filter(subplan -> subplan.isGlobal() && subplan.items().size() == 1)
                        .ifPresent(subplan -> uses.add(new Use(scalar, subplan)));
            }
        }
        return uses;
    }

    private static boolean isUncorrelated(Relation.Block inner, ScriptStatement statement) {
        return inner.descendants().stream()
                .flatMap(relation -> relation.expressions().stream())
                .flatMap(statement.bindings()::referencesIn)
                .noneMatch(reference -> reference.reach() == Reference.Reach.OUTER
                        || reference.reach() == Reference.Reach.INPUT_OR_OUTER);
    }

    @Override
    public Optional<Fault> faultAt(Site site) {
        return Optional.of(new Fault(
                site.uses().get(0).syntax().span(),
                Severity.WARNING,
                site.uses().size() + " subqueries each read " + site.fusion().subject() + " for one value"));
    }

    @Override
    public List<Precondition<Site>> preconditions() {
        return List.of(
                FusionChecks.of(Site::fusion),
                refusing(
                        site -> Stars.in(site.block().syntax()),
                        "its SELECT * would also return the columns of the subquery that the rewrite adds"),
                refusing(
                        RepeatedSubquery::cannotTakeJoin,
                        "its FROM clause belongs to a multi-insert, or has a LATERAL VIEW"));
    }

    private static boolean cannotTakeJoin(Site site) {
        return site.block().syntax().from().filter(Select.From::shared).isPresent()
                || FromClause.parts(site.block()).stream()
                        .anyMatch(part -> part instanceof Relation.Lateral || part instanceof Relation.Special);
    }

    @Override
    public List<Strategy<Site>> rewriteStrategies() {
        return List.of(Strategy.of("one-row", RepeatedSubquery::candidate));
    }

    private static Candidate candidate(Site site) {
        Fusion fusion = site.fusion();
        FusedGroups groups = new FusedGroups(fusion);
        Map<List<Object>, NewColumn> known = new HashMap<>();
        Map<NewColumn, NewExpression> columns = new LinkedHashMap<>();
        Map<Span, NewColumn> values = new HashMap<>();
        for (int i = 0; i < fusion.size(); i++) {
            Subplan member = fusion.member(i);
            Expression item = member.items().get(0);
            NewColumn column = known.computeIfAbsent(
                    List.of(member.signature().of(item), Fusion.signatures(fusion.ownConjuncts(i))),
                    key -> groups.columnFor(item));
            columns.putIfAbsent(column, groups.valueOf(i, item));
            values.put(site.uses().get(i).syntax().span(), column);
        }
        return Candidate.of(
                "one pass over " + fusion.subject() + " for " + fusion.size() + " subqueries",
                new FusionChange.JoinOneRow(site.block(), fusion.selecting(columns), fusion.alias("totals"), values));
    }
}
