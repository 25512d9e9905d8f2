package dev.hivetune.plan.shape;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Settings;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A block that groups or aggregates, taken apart.
 *
 * @param setTests each {@code grouping()} and {@code grouping__id}, once
 * @param uses each place after grouping where a key, a measure or a set test stands
 * @param ungroupedNames the names after grouping that are in none of those
 */
public record Aggregation(
        PlanProperties properties,
        Relation.Block block,
        GroupingSets sets,
        List<Measure> measures,
        List<AggregationTerm> setTests,
        List<AggregationTerm> uses,
        List<Expression> ungroupedNames,
        Map<AggregationTerm, Name> aliases) {

    /** Those of a statement's own blocks that pass a quick test, each after those inside it. */
    public static List<Aggregation> in(PlanProperties properties, Predicate<Relation.Block> isWanted) {
        return properties.statement().blocks().stream()
                .filter(isWanted)
                .flatMap(block -> of(properties, block).stream())
                .toList();
    }

    /** Empty unless the block reads a table, and groups or aggregates its rows. */
    public static Optional<Aggregation> of(PlanProperties properties, Relation.Block block) {
        BoundStatement statement = properties.statement();
        if (block.from().isEmpty() || !Blocks.aggregates(block, statement.functions())) {
            return Optional.empty();
        }
        GroupingSets sets = GroupingSets.of(block, statement);
        // Hive refuses to group by an aggregate, which a position can point at.
        if (sets.keys().stream()
                .flatMap(key -> key.syntax().descendants())
                .anyMatch(statement.functions()::isGroupAggregate)) {
            return Optional.empty();
        }
        Collector collector = new Collector(statement, sets);
        block.syntax().resultExpressions().forEach(collector::visit);
        Map<AggregationTerm, Name> aliases = new HashMap<>();
        for (Select.Item item : block.syntax().items()) {
            item.alias()
                    .ifPresent(alias ->
                            aliases.putIfAbsent(AggregationTerm.of(item.expression(), statement.bindings()), alias));
        }
        return Optional.of(new Aggregation(
                properties,
                block,
                sets,
                List.copyOf(collector.measures.values()),
                List.copyOf(collector.setTests),
                List.copyOf(collector.uses),
                List.copyOf(collector.ungroupedNames),
                Map.copyOf(aliases)));
    }

    public BoundStatement statement() {
        return properties.statement();
    }

    public Select select() {
        return block.syntax();
    }

    public Bindings bindings() {
        return statement().bindings();
    }

    public Settings settings() {
        return statement().settings();
    }

    public List<AggregationTerm> keys() {
        return sets.keys();
    }

    public AggregationTerm term(Expression expression) {
        return AggregationTerm.of(expression, bindings());
    }

    public List<Measure> distinctMeasures() {
        return measures.stream().filter(Measure::isDistinct).toList();
    }

    public List<Measure> plainMeasures() {
        return measures.stream().filter(measure -> !measure.isDistinct()).toList();
    }

    /** Hive shuffles one copy of each row for each of these. */
    public List<List<AggregationTerm>> distinctArguments() {
        return distinctMeasures().stream().map(Measure::arguments).distinct().toList();
    }

    /** The keys, and the arguments of each measure: all that is evaluated on the input's rows. */
    public Stream<AggregationTerm> inputTerms() {
        return Stream.concat(keys().stream(), measures.stream().flatMap(measure -> measure.arguments().stream()));
    }

    /** Those after grouping that some reader needs. An engine may prune the others. */
    public Set<AggregationTerm> requiredTerms() {
        return properties.required().resultExpressionsOf(block).stream()
                .flatMap(Expression::descendants)
                .map(this::term)
                .collect(toSet());
    }

    /** The alias of the first select item that is just this term. */
    public Optional<Name> aliasOf(AggregationTerm term) {
        return Optional.ofNullable(aliases.get(term));
    }

    public Optional<String> whyNondeterministic(AggregationTerm term) {
        return new Determinism(statement().functions()).whyNondeterministic(term.syntax());
    }

    /** Whether it reads a query that is grouped by nothing but its own keys and distinct arguments. */
    public boolean readsDeduplicatedRows() {
        if (!(block.from().orElseThrow() instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block inner)) {
            return false;
        }
        Set<CanonicalExpression> read = Stream.concat(
                        keys().stream(), distinctArguments().stream().flatMap(List::stream))
                .flatMap(term -> term.canonical().column().stream())
                .flatMap(column -> definitionOf(column).stream())
                .flatMap(Expression::descendants)
                .map(bindings()::canonical)
                .collect(toSet());
        List<Expression> grouped = Blocks.distinctBy(inner);
        return !grouped.isEmpty() && grouped.stream().map(bindings()::canonical).allMatch(read::contains);
    }

    private static Optional<Expression> definitionOf(Column column) {
        return column.origin() instanceof Origin.Passed passed && passed.from().size() == 1
                ? passed.from().get(0).definition()
                : Optional.empty();
    }

    private static final class Collector {
        private final BoundStatement statement;
        private final GroupingSets sets;
        private final Map<AggregationTerm, Measure> measures = new LinkedHashMap<>();
        private final Set<AggregationTerm> setTests = new LinkedHashSet<>();
        private final List<AggregationTerm> uses = new ArrayList<>();
        private final List<Expression> ungroupedNames = new ArrayList<>();

        Collector(BoundStatement statement, GroupingSets sets) {
            this.statement = statement;
            this.sets = sets;
        }

        void visit(Expression written) {
            Expression expression = written.withoutParentheses();
            AggregationTerm term = AggregationTerm.of(expression, statement.bindings());
            if (expression instanceof Expression.Call call
                    && statement.functions().isGroupAggregate(call)) {
                measures.putIfAbsent(term, Measure.of(call, statement.bindings()));
                uses.add(term);
            } else if (sets.keys().contains(term) && !term.isLiteral()) {
                uses.add(term);
            } else if (isSetTestOfKeys(expression)) {
                setTests.add(term);
                uses.add(term);
            } else if (term.isColumn() || expression instanceof Expression.Identifier) {
                ungroupedNames.add(expression);
            } else {
                expression.writtenChildren().forEach(this::visit);
            }
        }

        private boolean isSetTestOfKeys(Expression expression) {
            Bindings bindings = statement.bindings();
            return !sets.isPlain()
                    && GroupingSets.isSetTest(expression)
                    && bindings.reference(expression)
                            .filter(reference -> reference.reach() == Reference.Reach.RESULT)
                            .isEmpty()
                    && expression.children().stream()
                            .allMatch(argument -> sets.keys().contains(AggregationTerm.of(argument, bindings)));
        }
    }
}
