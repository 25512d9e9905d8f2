package dev.hivetune.rules.distinct.layout;

import dev.hivetune.catalog.Settings;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.Repeatability;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.rules.ScriptStatement;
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
        List<Term> keys,
        List<Measure> measures,
        List<Term> uses,
        List<Expression> strays,
        Map<Term, Name> aliases) {

    /** Empty unless the block reads a table and has a distinct aggregate. */
    public static Optional<Aggregation> of(ScriptStatement place, Relation.Block block) {
        BoundStatement statement = place.bound();
        Select select = block.syntax();
        if (block.from().isEmpty()) {
            return Optional.empty();
        }
        List<Term> keys = select.groupingKeys().stream()
                .map(key -> Term.of(byPosition(key, statement, select), statement.bindings()))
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
        Map<Term, Name> aliases = new HashMap<>();
        select.items()
                .forEach(item -> item.alias()
                        .ifPresent(
                                alias -> aliases.putIfAbsent(Term.of(item.expression(), statement.bindings()), alias)));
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

    public Term term(Expression expression) {
        return Term.of(expression, bindings());
    }

    public List<Measure> distinctMeasures() {
        return measures.stream().filter(Measure::isDistinct).toList();
    }

    List<Measure> plainMeasures() {
        return measures.stream().filter(measure -> !measure.isDistinct()).toList();
    }

    /** Hive shuffles one copy of each row for each of these. */
    public List<List<Term>> distinctArguments() {
        return distinctMeasures().stream().map(Measure::arguments).distinct().toList();
    }

    /** The alias of the first select item that is just this term. */
    public Optional<Name> aliasOf(Term term) {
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

    public Optional<String> doubtAbout(Term term) {
        return new Repeatability(place.functions()).doubtAbout(term.syntax());
    }

    private static final class Collector {
        private final BoundStatement statement;
        private final List<Term> keys;
        private final Map<Term, Measure> measures = new LinkedHashMap<>();
        private final List<Term> uses = new ArrayList<>();
        private final List<Expression> strays = new ArrayList<>();

        Collector(BoundStatement statement, List<Term> keys) {
            this.statement = statement;
            this.keys = keys;
        }

        void visit(Expression expression) {
            Term term = Term.of(expression, statement.bindings());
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
