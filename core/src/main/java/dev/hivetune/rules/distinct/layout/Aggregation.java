package dev.hivetune.rules.distinct.layout;

import dev.hivetune.catalog.Settings;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A block with a distinct aggregate, taken apart.
 *
 * @param uses each place after grouping where a key or a measure stands
 * @param strays the names after grouping that are in neither a key nor a measure
 */
public record Aggregation(
        ScriptStatement place,
        Relation.Block block,
        List<AggregationTerm> keys,
        List<Measure> measures,
        List<AggregationTerm> uses,
        List<Expression> strays,
        Map<AggregationTerm, Name> aliases) {

    /** Empty unless the block reads a table and has a distinct aggregate. */
    public static Optional<Aggregation> of(ScriptStatement place, Relation.Block block) {
        BoundStatement statement = place.bound();
        Select select = block.syntax();
        if (block.from().isEmpty()) {
            return Optional.empty();
        }
        List<AggregationTerm> keys = select.groupingKeys().stream()
                .map(key -> AggregationTerm.of(byPosition(key, statement, select), statement.bindings()))
                .distinct()
                .toList();
        // Hive refuses to group by an aggregate, which a position can point at.
        if (keys.stream()
                .flatMap(key -> key.syntax().descendants())
                .anyMatch(statement.functions()::isGroupAggregate)) {
            return Optional.empty();
        }
        Collector collector = new Collector(statement, keys);
        select.resultExpressions().forEach(collector::visit);
        Map<AggregationTerm, Name> aliases = new HashMap<>();
        select.items()
                .forEach(item -> item.alias()
                        .ifPresent(alias -> aliases.putIfAbsent(
                                AggregationTerm.of(item.expression(), statement.bindings()), alias)));
        Aggregation aggregation = new Aggregation(
                place,
                block,
                keys,
                List.copyOf(collector.measures.values()),
                List.copyOf(collector.uses),
                List.copyOf(collector.strays),
                Map.copyOf(aliases));
        return Optional.of(aggregation)
                .filter(found -> !found.distinctMeasures().isEmpty());
    }

    /** The number in {@code GROUP BY 2}. */
    public static OptionalInt position(Expression key) {
        return key.withoutParentheses() instanceof Expression.Literal literal
                        && literal.kind() == Expression.Literal.Kind.NUMBER
                        && literal.value().matches("\\d{1,9}")
                ? OptionalInt.of(Integer.parseInt(literal.value()))
                : OptionalInt.empty();
    }

    public static boolean groupsByPosition(Settings settings) {
        return settings.isOn("hive.groupby.position.alias", false)
                || settings.isOn("hive.groupby.orderby.position.alias", false);
    }

    private static Expression byPosition(Expression key, BoundStatement statement, Select select) {
        int position = position(key).orElse(0);
        boolean isPosition = groupsByPosition(statement.settings())
                && position >= 1
                && position <= select.items().size();
        return isPosition ? select.items().get(position - 1).expression() : key;
    }

    public BoundStatement statement() {
        return place.bound();
    }

    public Select select() {
        return block.syntax();
    }

    public Source source() {
        return place.source();
    }

    public Bindings bindings() {
        return place.bindings();
    }

    public Settings settings() {
        return place.settings();
    }

    public AggregationTerm term(Expression expression) {
        return AggregationTerm.of(expression, bindings());
    }

    public List<Measure> distinctMeasures() {
        return measures.stream().filter(Measure::isDistinct).toList();
    }

    List<Measure> plainMeasures() {
        return measures.stream().filter(measure -> !measure.isDistinct()).toList();
    }

    /** Hive shuffles one copy of each row for each of these. */
    public List<List<AggregationTerm>> distinctArguments() {
        return distinctMeasures().stream().map(Measure::arguments).distinct().toList();
    }

    /** The alias of the first select item that is just this term. */
    public Optional<Name> aliasOf(AggregationTerm term) {
        return Optional.ofNullable(aliases.get(term));
    }

    /** Whether Hive makes up a name, such as {@code _c2}, for one of the results. */
    public boolean hasUnnamedItem() {
        return select().items().stream()
                .anyMatch(item -> item.aliases().isEmpty()
                        && ResultColumns.ownName(item.expression()).isEmpty());
    }

    public boolean isInView() {
        return place.syntax() instanceof Statement.CreateView;
    }

    public Optional<String> doubtAbout(AggregationTerm term) {
        return new Determinism(place.functions()).doubtAbout(term.syntax());
    }

    private static final class Collector {
        private final BoundStatement statement;
        private final List<AggregationTerm> keys;
        private final Map<AggregationTerm, Measure> measures = new LinkedHashMap<>();
        private final List<AggregationTerm> uses = new ArrayList<>();
        private final List<Expression> strays = new ArrayList<>();

        Collector(BoundStatement statement, List<AggregationTerm> keys) {
            this.statement = statement;
            this.keys = keys;
        }

        void visit(Expression expression) {
            AggregationTerm term = AggregationTerm.of(expression, statement.bindings());
            if (expression instanceof Expression.Parenthesized parenthesized) {
                visit(parenthesized.inner());
            } else if (expression instanceof Expression.Call call
                    && statement.functions().isGroupAggregate(call)) {
                measures.putIfAbsent(term, Measure.of(call, statement.bindings()));
                uses.add(term);
            } else if (keys.contains(term) && !term.isLiteral()) {
                uses.add(term);
            } else if (term.isColumn() || expression instanceof Expression.Identifier) {
                strays.add(expression);
            } else {
                writtenChildren(expression).forEach(this::visit);
            }
        }

        /** The tree has {@code x IN (1)} inside {@code x NOT IN (1)}, but the text has no such piece to replace. */
        private static List<Expression> writtenChildren(Expression expression) {
            List<Expression> children = expression.children();
            return children.size() == 1 && children.get(0).span().equals(expression.span())
                    ? children.get(0).children()
                    : children;
        }
    }
}
