package dev.hivetune.cost;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The chance that a partition passes a condition on its keys. It reads the forms that filters usually have, without
 * Hive's functions. Where it cannot tell, an equality keeps one value's worth of partitions and anything else keeps all.
 */
final class PartitionFilter {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");
    private static final Set<String> SUBSTRINGS = Set.of("substr", "substring");

    private final Usage usage;
    private final Settings settings;
    private final TableStatistics table;
    private final List<String> keys;
    private final Map<String, Long> valueCounts = new HashMap<>();

    PartitionFilter(Usage usage, Settings settings, TableStatistics table) {
        this.usage = usage;
        this.settings = settings;
        this.table = table;
        this.keys = table.partitionColumns().stream()
                .map(TableStatistics.Attribute::name)
                .toList();
    }

    double chance(Expression condition, TableStatistics.Partition partition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation operation)) {
            return 1;
        }
        List<Expression> operands = operation.operands();
        DoubleStream parts = operands.stream().mapToDouble(operand -> chance(operand, partition));
        return switch (operation.operator()) {
            case AND -> parts.reduce(1, (a, b) -> a * b);
            case OR -> Math.min(1, parts.sum());
            case NOT -> decide(operands.get(0), partition).orElse(false) ? 0 : 1;
            default ->
                decide(operation, partition).map(holds -> holds ? 1.0 : 0.0).orElseGet(() -> guess(operation));
        };
    }

    private double guess(Expression.Operation comparison) {
        if (comparison.operator() != Operator.EQUAL && comparison.operator() != Operator.IN) {
            return 1;
        }
        return comparison.operands().stream()
                .flatMap(operand -> usage.stored(operand).stream())
                .filter(column -> keys.contains(column.name()))
                .findFirst()
                .map(key -> Math.min(1, (comparison.operands().size() - 1.0) / valueCount(key.name())))
                .orElse(1.0);
    }

    private long valueCount(String key) {
        return valueCounts.computeIfAbsent(
                key,
                name -> table.partitions().stream()
                        .map(partition -> partition.values().get(keys.indexOf(name)))
                        .distinct()
                        .count());
    }

    private Optional<Boolean> decide(Expression condition, TableStatistics.Partition partition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation operation)) {
            return Optional.empty();
        }
        List<String> values = operation.operands().stream()
                .flatMap(operand -> value(operand, partition).stream())
                .toList();
        if (values.size() < 2 || values.size() < operation.operands().size()) {
            return Optional.empty();
        }
        int order = compare(values.get(0), values.get(1));
        return switch (operation.operator()) {
            case EQUAL, NULL_SAFE_EQUAL -> Optional.of(order == 0);
            case NOT_EQUAL -> Optional.of(order != 0);
            case LESS -> Optional.of(order < 0);
            case LESS_OR_EQUAL -> Optional.of(order <= 0);
            case GREATER -> Optional.of(order > 0);
            case GREATER_OR_EQUAL -> Optional.of(order >= 0);
            case BETWEEN -> Optional.of(order >= 0 && compare(values.get(0), values.get(2)) <= 0);
            case IN -> Optional.of(values.stream().skip(1).anyMatch(item -> compare(values.get(0), item) == 0));
            case LIKE -> startsAsPattern(values.get(0), values.get(1));
            default -> Optional.empty();
        };
    }

    private static Optional<Boolean> startsAsPattern(String value, String pattern) {
        return Optional.of(pattern)
                .filter(text -> text.matches("[^%_\\\\]*%"))
                .map(text -> value.startsWith(text.substring(0, text.length() - 1)));
    }

    private Optional<String> value(Expression expression, TableStatistics.Partition partition) {
        Expression bare = expression.withoutParentheses();
        if (bare instanceof Expression.Literal literal) {
            return Optional.of(settings.substitute(literal.value())).filter(text -> !Placeholders.occurIn(text));
        }
        if (bare instanceof Expression.Call call && SUBSTRINGS.contains(call.name())) {
            List<String> arguments = call.arguments().stream()
                    .map(argument -> value(argument, partition).orElse(""))
                    .toList();
            return prefix(arguments);
        }
        return usage.stored(bare)
                .map(column -> keys.indexOf(column.name()))
                .filter(index -> index >= 0)
                .map(partition.values()::get);
    }

    private static Optional<String> prefix(List<String> arguments) {
        if (arguments.size() != 3
                || arguments.get(0).isEmpty()
                || !arguments.get(1).matches("[01]")
                || !arguments.get(2).matches("\\d{1,4}")) {
            return Optional.empty();
        }
        String text = arguments.get(0);
        return Optional.of(text.substring(0, Math.min(text.length(), Integer.parseInt(arguments.get(2)))));
    }

    /** Short numbers, such as hours and months, are often not padded. Dates sort as text. */
    private static int compare(String left, String right) {
        boolean shortNumbers = Stream.of(left, right)
                .allMatch(text -> text.length() < 4 && NUMBER.matcher(text).matches());
        return shortNumbers ? new BigDecimal(left).compareTo(new BigDecimal(right)) : left.compareTo(right);
    }
}
