package dev.hivetune.rules.join.shuffle;

import static dev.hivetune.rewrite.Precondition.refusing;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rules.join.ReadColumns;
import dev.hivetune.syntax.tree.Name;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A row with a NULL key has no partner, so it can be padded with NULLs without going through the join.
 *
 * <pre>
 * FROM t LEFT JOIN v ON t.k = v.k    →    FROM (SELECT t.a, v.b FROM t LEFT JOIN v ON t.k = v.k WHERE t.k IS NOT NULL
 *                                               UNION ALL
 *                                               SELECT t.a, NULL FROM t WHERE t.k IS NULL) t
 * </pre>
 */
final class NullBypass implements Strategy<Skew> {
    private static final String NAME = "bypass-nulls";

    private static final List<Precondition<Skew>> PRECONDITIONS = List.of(
            refusing(
                    skew -> !isOneOuterJoinFromTable(skew),
                    NAME + " needs a FROM clause that is one LEFT or RIGHT JOIN from a table"),
            // Nor is the bypass itself bypassed, however heavy its other keys are.
            refusing(
                    skew -> skew.site()
                            .statement()
                            .nullability()
                            .excludesNull(skew.site().block(), skew.heavyKey()),
                    "the key is never NULL here"),
            refusing(skew -> !filtersOnlyTheHeavySide(skew), NAME + " needs a WHERE clause on the outer table alone"),
            refusing(
                    skew -> !canBeMoved(skew.site()),
                    NAME + " cannot move a hint, a subquery, grouping sets or a star in a call"),
            refusing(
                    skew -> !readsOf(skew).inputs().values().stream()
                            .allMatch(column -> isHeavy(column, skew)
                                    || typeOf(column, skew).isPresent()),
                    NAME + " needs a known, simple type for each column of the other side"));

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean suits(Skew skew, boolean measured) {
        return skew.isOfNulls();
    }

    @Override
    public Offer offer(Skew skew) {
        return Offer.unless(Precondition.firstUnmet(PRECONDITIONS, skew), () -> candidate(skew));
    }

    private static Candidate candidate(Skew skew) {
        JoinSite site = skew.site();
        ReadColumns reads = readsOf(skew);
        Map<NewColumn, NewExpression> padded = new LinkedHashMap<>(reads.selected());
        reads.inputs().forEach((column, input) -> {
            if (!isHeavy(input, skew)) {
                padded.put(
                        column,
                        new NewExpression.Cast(
                                NewExpression.Keyword.NULL, typeOf(input, skew).orElseThrow()));
            }
        });
        NewQuery union = new NewQuery.UnionAll(List.of(
                NewQuery.Block.of(reads.selected(), new NewSource.FromOf(site.block()))
                        .filteredBy(filters(skew, NewOperator.IS_NOT_NULL)),
                NewQuery.Block.of(padded, new NewSource.Kept(site.spanOf(skew.side())))
                        .filteredBy(filters(skew, NewOperator.IS_NULL))
                        .explainedBy(Optional.empty(), "A NULL key has no partner, so these rows need no join.")));
        Name alias = FromClause.alias(skew.side().of(site.join())).orElseThrow();
        return Candidate.of(
                "the rows with a NULL key skip the join",
                new QueryChange.ReplaceInput(site.block(), union, site.source().text(alias.span()), reads.values()));
    }

    private static List<NewExpression> filters(Skew skew, NewOperator test) {
        Stream<NewExpression> own =
                skew.site().select().where().stream().map(where -> NewExpression.kept(where.expression()));
        return Stream.concat(own, Stream.of(NewExpression.kept(skew.heavyKey()).apply(test)))
                .toList();
    }

    private static ReadColumns readsOf(Skew skew) {
        return ReadColumns.of(skew.site().block(), skew.site().bindings(), skew.heavyKey());
    }

    private static boolean isOneOuterJoinFromTable(Skew skew) {
        JoinSite site = skew.site();
        return site.block().from().orElseThrow() == site.join()
                && skew.side().of(site.join()) instanceof Relation.Scan
                && skew.side().isPreserved(site.join())
                && skew.side().other().canBeCopied(site.join());
    }

    private static boolean filtersOnlyTheHeavySide(Skew skew) {
        return skew.site().select().where().stream()
                .flatMap(where -> skew.site().bindings().referencesIn(where.expression()))
                .allMatch(reference -> isHeavy(reference.column(), skew));
    }

    private static boolean canBeMoved(JoinSite site) {
        return ReadColumns.canBeListed(site.select())
                && site.select().projection().hint().isEmpty()
                && site.block().subqueries().isEmpty()
                && !site.statement().hasGroupingSets();
    }

    /** A NULL can be cast only to a simple type. */
    private static Optional<String> typeOf(Column column, Skew skew) {
        return new DeclaredTypes(skew.site().bindings())
                .of(column)
                .filter(type -> type.matches("[a-z]+(\\([0-9,]+\\))?"));
    }

    private static boolean isHeavy(Column column, Skew skew) {
        return FromClause.columns(skew.side().of(skew.site().join())).contains(column);
    }
}
