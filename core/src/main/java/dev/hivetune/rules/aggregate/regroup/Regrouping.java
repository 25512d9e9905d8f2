package dev.hivetune.rules.aggregate.regroup;

import static java.util.Objects.requireNonNull;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewGrouping;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.ScopedSettings;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a block read some passes. Its select list, HAVING and ORDER BY stay, with each key and aggregate replaced. */
final class Regrouping {
    private static final String PASS_ALIAS = "deduplicated";

    private final Aggregation aggregation;
    private final List<GroupingPass> passes;
    private final AggregateColumns columns;
    private final Map<CanonicalExpression, NewExpression> values = new HashMap<>();

    Regrouping(Aggregation aggregation, List<GroupingPass> passes) {
        this.aggregation = aggregation;
        this.passes = passes;
        this.columns = new AggregateColumns(aggregation);
        aggregation.keys().forEach(key -> values.put(key.canonical(), columns.of(key)));
    }

    /** The block keeps its grouping sets, over one pass that groups by all its keys. */
    Offer keepingSets() {
        boolean hasDistinct = !aggregation.distinctMeasures().isEmpty();
        if (aggregation.distinctMeasures().stream().anyMatch(Regrouping::isAverage)
                && !aggregation.settings().target().dialect().spreadsDistinctValues()) {
            return distinctAverage();
        }
        if (EmptyTotal.needsKeeping(aggregation)
                && (hasDistinct || aggregation.keys().size() >= Layout.MOST_GROUPING_KEYS)) {
            return new Offer.Inapplicable(
                    "if no partition matched, the rewrite would return a grand total row that Hive does not return now");
        }
        PassQuery pass = read(passes.get(0), PassQuery.Reader.OWN_SETS);
        return candidate(
                "the rows are grouped once, and only the groups are copied for each of the "
                        + aggregation.sets().count() + " sets",
                new QueryChange.ReplaceInput(
                        aggregation.block(),
                        pass.query(),
                        hasDistinct ? PASS_ALIAS : "finest",
                        values,
                        List.of(),
                        false,
                        pass.conditionAbove()),
                hasDistinct ? aggregation.sets().count() : 0);
    }

    /** The block becomes a plain GROUP BY that only finishes what the passes began. */
    Offer finishing() {
        Optional<String> obstacle =
                aggregation.sets().isPlain() ? obstacleToSeveralScans() : obstacleToTakingOverSets();
        if (obstacle.isPresent()) {
            return new Offer.Inapplicable(obstacle.get());
        }
        if (passes.stream().flatMap(GroupingPass::distinctsLeft).anyMatch(Regrouping::isAverage)) {
            return distinctAverage();
        }
        if (passes.stream().anyMatch(pass -> pass.groupings().size() > 1) && !aggregatesOnMapSide()) {
            return new Offer.Inapplicable("grouping sets need hive.map.aggr=true; the strategy union-all does not");
        }
        if (passes.size() > 1) {
            NewQuery union =
                    NewQuery.UnionAll.padded(passes.stream().map(this::branch).toList());
            return candidate(effect(), new QueryChange.ReplaceInput(aggregation.block(), union, "measures", values), 0);
        }
        PassQuery pass = read(passes.get(0), PassQuery.Reader.PLAIN_GROUPING);
        NewQuery.Block query = pass.query();
        boolean hadSets = !aggregation.sets().isPlain();
        return candidate(
                effect(),
                new QueryChange.ReplaceInput(
                        aggregation.block(), query, PASS_ALIAS, values, pass.addedKeys(), hadSets, Optional.empty()),
                query.grouping().sets().contains(List.<NewExpression>of()) && hadSets
                        ? query.grouping().sets().size()
                        : 0);
    }

    /** Past its limit on sets, Hive refuses a distinct aggregate, and gives no grand total of no rows. */
    private Candidate candidate(String effect, QueryChange.ReplaceInput change, long setsWithinLimit) {
        List<QueryChange> changes = new ArrayList<>(List.of(change));
        if (aggregation.settings().target().dialect().limitsGroupingSets()
                && setsWithinLimit > aggregation.settings().number(HiveSetting.GROUPING_SET_CARDINALITY)) {
            changes.add(new QueryChange.SetForStatement(List.of(new ScopedSettings.Setting(
                    HiveSetting.GROUPING_SET_CARDINALITY, String.valueOf(setsWithinLimit)))));
        }
        return new Candidate(
                effect,
                changes,
                Optional.of(aggregation.block()),
                passes.get(0).shared().assumptions());
    }

    private PassQuery read(GroupingPass pass, PassQuery.Reader reader) {
        PassQuery query = new PassQuery(aggregation, pass, columns, reader);
        query.results().forEach((term, result) -> values.put(term.canonical(), result));
        return query;
    }

    /** One that does more than count has one row a group, whose finished measures max() then picks out. */
    private NewQuery.Block branch(GroupingPass pass) {
        if (pass.onlyCounts()) {
            return read(pass, PassQuery.Reader.UNION).query();
        }
        PassQuery inner = new PassQuery(aggregation, pass, columns, PassQuery.Reader.PLAIN_GROUPING);
        List<NewColumn> keys = aggregation.keys().stream().map(columns::of).toList();
        Map<NewColumn, NewExpression> finished = new LinkedHashMap<>();
        keys.forEach(key -> finished.put(key, key));
        for (Measure measure : pass.measures()) {
            // Several branches may have the same minimum or maximum, finished or not, and they share its column.
            NewColumn column =
                    measure.isExtreme() ? columns.partOf(measure, measure.function()) : columns.resultOf(measure);
            finished.put(column, requireNonNull(inner.results().get(measure.term())));
            values.put(
                    measure.term().canonical(),
                    NewExpression.call(measure.isExtreme() ? measure.function() : "max", column));
        }
        return NewQuery.Block.of(finished, new NewSource.Subquery(inner.query(), PASS_ALIAS))
                .groupedBy(NewGrouping.by(
                        Stream.concat(keys.stream(), inner.addedKeys().stream()).toList()));
    }

    private Optional<String> obstacleToTakingOverSets() {
        GroupingPass pass = passes.get(0);
        if (passes.size() > 1 || aggregation.keys().size() + pass.values().size() >= Layout.MOST_GROUPING_KEYS) {
            return Optional.of("with its grouping sets, the rewrite would need several scans or too many keys");
        }
        if (aggregation.sets().count()
                > GroupingSets.MOST_LISTED / pass.groupings().size()) {
            return Optional.of("the rewrite would need more than " + GroupingSets.MOST_LISTED + " grouping sets");
        }
        return pass.measures().stream()
                        .filter(Measure::isDistinct)
                        .flatMap(measure -> pass.shared().subjectOf(measure).stream())
                        .flatMap(value -> value.single().stream())
                        .anyMatch(aggregation.keys()::contains)
                ? Optional.of("it counts the distinct values of a key that is NULL in some of its grouping sets")
                : Optional.empty();
    }

    private Optional<String> obstacleToSeveralScans() {
        if (passes.size() == 1) {
            return Optional.empty();
        }
        Determinism determinism = new Determinism(aggregation.statement().functions());
        Stream<Expression> expressions = Stream.concat(
                aggregation.select().where().stream().map(Select.Condition::expression),
                aggregation.inputTerms().map(AggregationTerm::syntax));
        return Stream.concat(
                        aggregation.block().inputs().stream().map(determinism::whyNondeterministic),
                        expressions.map(determinism::whyNondeterministic))
                .flatMap(Optional::stream)
                .findFirst()
                .map(doubt -> "the rewrite would read its input " + passes.size() + " times, and " + doubt
                        + " may differ between them");
    }

    private boolean aggregatesOnMapSide() {
        return aggregation.settings().isSurelyOn(HiveSetting.MAP_AGGREGATION);
    }

    private static boolean isAverage(Measure measure) {
        return measure.function().equals("avg");
    }

    private static Offer distinctAverage() {
        return new Offer.Inapplicable(
                "the rewrite would leave an avg(DISTINCT) over grouped rows, on which Hive 2 fails in vectorized mode");
    }

    private String effect() {
        if (aggregation.settings().target().dialect().spreadsDistinctValues()) {
            return "each row is grouped once, and not copied for each distinct argument";
        }
        long groupings = passes.stream()
                .flatMap(pass -> pass.groupings().stream())
                .filter(grouping -> !grouping.isTotals())
                .count();
        boolean keepsDistinct =
                passes.stream().flatMap(GroupingPass::distinctsLeft).findAny().isPresent();
        return "all reducers share the rows (" + counted(passes.size(), "scan", "scans") + ", "
                + counted(Math.max(1, groupings) * aggregation.sets().count(), "copy", "copies") + " of each)"
                + (keepsDistinct
                        ? ", but one still gets every distinct combination in a group"
                        : ", and the last stage only adds up counts");
    }

    private static String counted(long count, String one, String many) {
        return count + " " + (count == 1 ? one : many);
    }
}
