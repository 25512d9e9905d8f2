package dev.hivetune.rules.fusion;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.PartitionFilters;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rules.fusion.Fusion.Conjunct;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The conditions that follow from the OR of the members' own filters. An engine prunes partitions, skips row groups and filters
 * below a join only by a condition on that column or table alone, so the OR is factored by column.
 *
 * <pre>
 * (day >= '03' AND event = 'view') OR (day >= '01' AND event = 'cart')   →   day >= '01' AND event IN ('view', 'cart')
 * </pre>
 *
 * They may keep rows that no member wants. Each member still applies its own filter.
 */
final class FusedFilter {
    private final Fusion fusion;
    private final List<List<Conjunct>> filters;

    /** For each set of columns that all members test, what each member asks of it. */
    private final List<List<List<Conjunct>>> factors;

    FusedFilter(Fusion fusion) {
        this.fusion = fusion;
        this.filters = fusion.indexes().mapToObj(fusion::ownConjuncts).toList();
        this.factors = filters.get(0).stream()
                .map(Conjunct::columns)
                .distinct()
                .map(columns -> filters.stream()
                        .map(filter -> filter.stream()
                                .filter(conjunct -> conjunct.columns().equals(columns))
                                .toList())
                        .toList())
                .filter(factor -> factor.stream().noneMatch(List::isEmpty))
                .toList();
    }

    List<NewExpression> conditions() {
        if (filters.stream().anyMatch(List::isEmpty)) {
            return List.of();
        }
        List<NewExpression> conditions =
                new ArrayList<>(factors.stream().map(this::either).toList());
        if (needsWholeOr()) {
            conditions.add(anyOf(distinct(filters)));
        }
        return conditions;
    }

    /** Those that are worth reading beside the whole OR. One on a partition key always is. */
    List<NewExpression> shortFactors() {
        Bindings bindings = fusion.statement().bindings();
        return factors.stream()
                .filter(factor -> factor.stream().noneMatch(Fusion::isLong)
                        || bindings.referencesIn(factor.get(0).get(0).syntax())
                                .allMatch(reference -> reference.column().isPartitionKey()))
                .map(this::either)
                .toList();
    }

    /** Whether each row that passes is some member's. */
    boolean isExact() {
        return filters.stream().anyMatch(List::isEmpty) || factorsAreExact() || needsWholeOr();
    }

    /** Whether no row is of two members, since they all hold one column to different constants. */
    boolean isExclusive() {
        return factors.stream().anyMatch(factor -> {
            List<String> values =
                    factor.stream().flatMap(own -> onlySpelling(own).stream()).toList();
            return Set.copyOf(values).size() == filters.size()
                    && values.stream()
                                    .map(value -> Character.isDigit(value.charAt(0)))
                                    .distinct()
                                    .count()
                            == 1;
        });
    }

    /** Of a constant that no differently spelt one can equal, whatever the column's type. */
    private Optional<String> onlySpelling(List<Conjunct> conjuncts) {
        return compared(conjuncts, Set.of(Operator.EQUAL))
                .map(comparison -> comparison.operands().get(1))
                .flatMap(value -> value instanceof Expression.Literal literal
                                && literal.value()
                                        .matches(
                                                literal.kind() == Expression.Literal.Kind.NUMBER
                                                        ? "0|[1-9]\\d{0,6}"
                                                        : "\\p{L}[\\p{L}\\w-]*")
                                && (literal.kind() == Expression.Literal.Kind.NUMBER
                                        || mayBeText(conjuncts.get(0), literal))
                        ? Optional.of(literal.value().toLowerCase(Locale.ROOT))
                        : Optional.empty());
    }

    /** Several words are one boolean, or one infinity. */
    private boolean mayBeText(Conjunct comparison, Expression.Literal literal) {
        return literal.kind() == Expression.Literal.Kind.STRING
                && (isText(comparison) || !literal.value().matches("(?i)[tfyn]|true|false|yes|no|inf(inity)?"));
    }

    private boolean factorsAreExact() {
        boolean holdAll = fusion.indexes()
                .allMatch(member -> factors.stream()
                                .mapToInt(factor -> factor.get(member).size())
                                .sum()
                        == filters.get(member).size());
        return holdAll
                && factors.stream()
                                .mapToDouble(factor -> distinct(factor).size())
                                .reduce(1, (a, b) -> a * b)
                        == distinct(filters).size();
    }

    /** The factors alone would read more partitions than the members did, if those differ in several keys. */
    private boolean needsWholeOr() {
        List<Set<String>> pruning = filters.stream()
                .flatMap(List::stream)
                .filter(this::mayPrune)
                .map(Conjunct::columns)
                .distinct()
                .toList();
        boolean isFactored = pruning.isEmpty()
                || (pruning.size() == 1
                        && factors.stream()
                                .anyMatch(
                                        factor -> factor.get(0).get(0).columns().equals(pruning.get(0))));
        return !factorsAreExact() && (factors.isEmpty() || !isFactored);
    }

    private boolean mayPrune(Conjunct conjunct) {
        Bindings bindings = fusion.statement().bindings();
        return new Lineage(bindings).ingredients(conjunct.syntax()).stream().anyMatch(PartitionFilters::mayBeKey);
    }

    private NewExpression either(List<List<Conjunct>> factor) {
        List<List<Conjunct>> alternatives = distinct(factor);
        return asList(alternatives).or(() -> asLoosestBound(alternatives)).orElseGet(() -> anyOf(alternatives));
    }

    /** IN gives all its values one type, so they must have one already. */
    private Optional<NewExpression> asList(List<List<Conjunct>> alternatives) {
        List<Expression> values = new ArrayList<>();
        for (List<Conjunct> alternative : alternatives) {
            Optional<Expression.Operation> comparison = compared(alternative, Set.of(Operator.EQUAL, Operator.IN));
            if (comparison.isEmpty()) {
                return Optional.empty();
            }
            values.addAll(comparison
                    .get()
                    .operands()
                    .subList(1, comparison.get().operands().size()));
        }
        Conjunct first = alternatives.get(0).get(0);
        Family family = familyOf(first);
        boolean areAlike = (family == Family.INTEGER && values.stream().allMatch(FusedFilter::isInt))
                || (isText(first) && values.stream().allMatch(FusedFilter::isString));
        if (alternatives.size() < 2 || !areAlike) {
            return Optional.empty();
        }
        Map<CanonicalExpression, NewExpression> different = new LinkedHashMap<>();
        values.forEach(value ->
                different.putIfAbsent(fusion.statement().bindings().canonical(value), NewExpression.kept(value)));
        return Optional.of(NewExpression.kept(first.syntax().children().get(0))
                .apply(NewOperator.IN, different.values().toArray(NewExpression[]::new)));
    }

    private Optional<NewExpression> asLoosestBound(List<List<Conjunct>> alternatives) {
        if (!compareOneColumn(alternatives)) {
            return Optional.empty();
        }
        for (Operator operator :
                List.of(Operator.GREATER, Operator.GREATER_OR_EQUAL, Operator.LESS, Operator.LESS_OR_EQUAL)) {
            List<DayBound> bounds = alternatives.stream()
                    .filter(own -> compared(own, Set.of(operator)).isPresent())
                    .flatMap(own -> DayBound.of(own.get(0)).stream())
                    .toList();
            if (bounds.size() == alternatives.size()
                    && bounds.stream().map(DayBound::scale).distinct().count() == 1) {
                Comparator<DayBound> byDay = Comparator.comparingLong(DayBound::day);
                boolean isLower = operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL;
                return Optional.of(Collections.min(bounds, isLower ? byDay : byDay.reversed())
                        .comparison()
                        .value());
            }
        }
        return Optional.empty();
    }

    /** A bound may read columns too, so comparisons that read the same columns can still be about different ones. */
    private static boolean compareOneColumn(List<List<Conjunct>> alternatives) {
        return alternatives.stream()
                        .map(own -> own.get(0))
                        .flatMap(conjunct -> conjunct.syntax().children().stream()
                                .limit(1)
                                .map(conjunct.member().signature()::of))
                        .distinct()
                        .count()
                == 1;
    }

    /** Present if the conjuncts are one such comparison, of a column with something else. */
    private Optional<Expression.Operation> compared(List<Conjunct> conjuncts, Set<Operator> operators) {
        return conjuncts.size() == 1
                        && conjuncts.get(0).syntax() instanceof Expression.Operation comparison
                        && operators.contains(comparison.operator())
                        && fusion.statement()
                                .bindings()
                                .column(comparison.operands().get(0))
                                .isPresent()
                ? Optional.of(comparison)
                : Optional.empty();
    }

    private Family familyOf(Conjunct comparison) {
        return fusion.statement()
                .properties()
                .types()
                .of(comparison.syntax().children().get(0))
                .family();
    }

    /** Hive compares CHAR and VARCHAR in one way for IN, and in another for {@code =}. */
    private boolean isText(Conjunct comparison) {
        return new DeclaredTypes(fusion.statement().bindings())
                .of(comparison.syntax().children().get(0))
                .equals(Optional.of("string"));
    }

    private static boolean isString(Expression value) {
        return value instanceof Expression.Literal literal && literal.kind() == Expression.Literal.Kind.STRING;
    }

    private static boolean isInt(Expression value) {
        return value instanceof Expression.Literal literal
                && literal.kind() == Expression.Literal.Kind.NUMBER
                && literal.value().matches("\\d{1,9}");
    }

    private static List<List<Conjunct>> distinct(List<List<Conjunct>> alternatives) {
        Map<Set<String>, List<Conjunct>> different = new LinkedHashMap<>();
        alternatives.forEach(alternative -> different.putIfAbsent(Fusion.signatures(alternative), alternative));
        return List.copyOf(different.values());
    }

    private static NewExpression anyOf(List<List<Conjunct>> alternatives) {
        return NewExpression.anyOf(alternatives.stream()
                .map(Fusion::values)
                .map(NewExpression::allOf)
                .toList());
    }
}
