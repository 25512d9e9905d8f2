package dev.hivetune.cost;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.catalog.statistics.TableStatistics.Partition;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/**
 * The chance that a partition passes a condition on its keys. It reads the forms that filters usually have, without
 * Hive's functions. Where it cannot tell, an equality keeps one value's worth of partitions and anything else keeps all.
 * A condition is read once, into a function, since a table can have thousands of partitions.
 */
final class PartitionFilter {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Set<String> SUBSTRINGS = Set.of("substr", "substring");

    private final Usage usage;
    private final Settings settings;
    private final TableStatistics table;
    private final List<String> keys;
    private final Map<Integer, Long> valueCounts = new HashMap<>();

    PartitionFilter(Usage usage, Settings settings, TableStatistics table) {
        this.usage = usage;
        this.settings = settings;
        this.table = table;
        this.keys = table.partitionColumns().stream()
                .map(TableStatistics.Attribute::name)
                .toList();
    }

    /** For each of the table's partitions, of passing all the conditions. */
    double[] chances(List<Expression> conditions) {
        return table.partitions().stream().mapToDouble(all(conditions)).toArray();
    }

    private ToDoubleFunction<Partition> all(List<Expression> conditions) {
        List<ToDoubleFunction<Partition>> parts =
                conditions.stream().map(this::chance).toList();
        return partition -> parts.stream()
                .mapToDouble(part -> part.applyAsDouble(partition))
                .reduce(1, (a, b) -> a * b);
    }

    /** A chain of equalities on a key is read as one IN. */
    private ToDoubleFunction<Partition> any(List<Expression> conditions) {
        Map<Integer, List<Expression>> wanted = new HashMap<>();
        List<ToDoubleFunction<Partition>> parts = new ArrayList<>();
        for (Expression condition : conditions) {
            Conditions.operands(condition, Operator.EQUAL)
                    .filter(sides -> constant(sides.get(1)).isPresent())
                    .flatMap(sides -> keyIndex(sides.get(0)).map(key -> Map.entry(key, sides.get(1))))
                    .ifPresentOrElse(
                            equality -> wanted.computeIfAbsent(equality.getKey(), key -> new ArrayList<>())
                                    .add(equality.getValue()),
                            () -> parts.add(chance(condition)));
        }
        wanted.forEach((key, items) -> parts.add(
                certain(isAmong(partition -> partition.values().get(key), items).orElseThrow())));
        return partition -> Math.min(
                1,
                parts.stream()
                        .mapToDouble(part -> part.applyAsDouble(partition))
                        .sum());
    }

    private ToDoubleFunction<Partition> chance(Expression condition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation operation)) {
            return partition -> 1;
        }
        return switch (operation.operator()) {
            case AND -> all(operation.operands());
            case OR -> any(operation.operands());
            case NOT ->
                certain(test(operation.operands().get(0)).map(Predicate::negate).orElse(partition -> true));
            default -> test(operation).map(PartitionFilter::certain).orElseGet(() -> guess(operation));
        };
    }

    private static ToDoubleFunction<Partition> certain(Predicate<Partition> test) {
        return partition -> test.test(partition) ? 1 : 0;
    }

    private ToDoubleFunction<Partition> guess(Expression.Operation comparison) {
        double chance = comparison.operands().stream()
                .filter(operand -> comparison.operator() == Operator.EQUAL || comparison.operator() == Operator.IN)
                .flatMap(operand -> keyIndex(operand).stream())
                .findFirst()
                .map(key -> Math.min(1, (comparison.operands().size() - 1.0) / valueCount(key)))
                .orElse(1.0);
        return partition -> chance;
    }

    private long valueCount(int key) {
        return valueCounts.computeIfAbsent(
                key,
                index -> table.partitions().stream()
                        .map(partition -> partition.values().get(index))
                        .distinct()
                        .count());
    }

    private Optional<Predicate<Partition>> test(Expression condition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation operation)
                || operation.operands().size() < 2) {
            return Optional.empty();
        }
        List<Expression> operands = operation.operands();
        Expression left = operands.get(0);
        Expression right = operands.get(1);
        return switch (operation.operator()) {
            case EQUAL, NULL_SAFE_EQUAL -> comparing(left, right, order -> order == 0);
            case NOT_EQUAL -> comparing(left, right, order -> order != 0);
            case LESS -> comparing(left, right, order -> order < 0);
            case LESS_OR_EQUAL -> comparing(left, right, order -> order <= 0);
            case GREATER -> comparing(left, right, order -> order > 0);
            case GREATER_OR_EQUAL -> comparing(left, right, order -> order >= 0);
            case BETWEEN ->
                comparing(left, right, order -> order >= 0)
                        .flatMap(above -> comparing(left, operands.get(2), order -> order <= 0)
                                .map(above::and));
            case IN -> value(left).flatMap(subject -> isAmong(subject, operands.subList(1, operands.size())));
            case LIKE -> startsAs(left, right);
            default -> Optional.empty();
        };
    }

    private Optional<Predicate<Partition>> comparing(Expression left, Expression right, IntPredicate order) {
        return value(left)
                .flatMap(one -> value(right)
                        .map(other -> partition -> order.test(compare(one.apply(partition), other.apply(partition)))));
    }

    private Optional<Predicate<Partition>> isAmong(Function<Partition, String> subject, List<Expression> items) {
        List<String> constants =
                items.stream().flatMap(item -> constant(item).stream()).toList();
        Set<String> wanted = constants.stream().map(PartitionFilter::unpadded).collect(toSet());
        return constants.size() == items.size()
                ? Optional.of(partition -> wanted.contains(unpadded(subject.apply(partition))))
                : Optional.empty();
    }

    private Optional<Predicate<Partition>> startsAs(Expression subject, Expression pattern) {
        return constant(pattern)
                .filter(text -> text.matches("[^%_\\\\]*%"))
                .map(text -> text.substring(0, text.length() - 1))
                .flatMap(start -> value(subject)
                        .map(value -> partition -> value.apply(partition).startsWith(start)));
    }

    private Optional<Function<Partition, String>> value(Expression expression) {
        if (expression.withoutParentheses() instanceof Expression.Call call && SUBSTRINGS.contains(call.name())) {
            return prefix(call.arguments());
        }
        return constant(expression)
                .<Function<Partition, String>>map(text -> partition -> text)
                .or(() -> keyIndex(expression)
                        .map(index -> partition -> partition.values().get(index)));
    }

    private Optional<Function<Partition, String>> prefix(List<Expression> arguments) {
        if (arguments.size() != 3
                || constant(arguments.get(1))
                        .filter(start -> start.matches("[01]"))
                        .isEmpty()) {
            return Optional.empty();
        }
        return constant(arguments.get(2))
                .filter(length -> length.matches("\\d{1,4}"))
                .map(Integer::parseInt)
                .flatMap(length -> value(arguments.get(0))
                        .map(whole -> whole.andThen(text -> text.substring(0, Math.min(text.length(), length)))));
    }

    private Optional<String> constant(Expression expression) {
        return expression.withoutParentheses() instanceof Expression.Literal literal
                ? Optional.of(settings.substitute(literal.value())).filter(text -> !Placeholders.occurIn(text))
                : Optional.empty();
    }

    private Optional<Integer> keyIndex(Expression expression) {
        return usage.stored(expression)
                .map(column -> keys.indexOf(column.name()))
                .filter(index -> index >= 0);
    }

    private static int compare(String left, String right) {
        return isShortNumber(left) && isShortNumber(right)
                ? new BigDecimal(left).compareTo(new BigDecimal(right))
                : left.compareTo(right);
    }

    private static String unpadded(String text) {
        return isShortNumber(text) ? new BigDecimal(text).stripTrailingZeros().toPlainString() : text;
    }

    /** Those such as hours and months are often not padded. Dates sort as text. */
    private static boolean isShortNumber(String text) {
        return text.length() < 4 && NUMBER.matcher(text).matches();
    }
}
