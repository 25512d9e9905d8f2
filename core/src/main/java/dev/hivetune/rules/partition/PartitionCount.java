package dev.hivetune.rules.partition;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** How many partitions a dynamic insert writes, where its filters or the statistics say so. */
record PartitionCount(DynamicInsert insert) {
    OptionalLong estimate() {
        List<OptionalLong> counts =
                insert.sources().stream().map(this::valuesOf).toList();
        if (counts.isEmpty() || counts.stream().anyMatch(OptionalLong::isEmpty)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of((long)
                counts.stream().mapToDouble(OptionalLong::getAsLong).reduce(1, (product, count) -> product * count));
    }

    /** Each task then reads rows of one partition, or of few. */
    boolean followsSourcePartitions() {
        return !insert.sources().isEmpty()
                && insert.sources().stream().allMatch(column -> root(column).isPartitionKey());
    }

    private OptionalLong valuesOf(Column column) {
        Column root = root(column);
        if (root.origin() instanceof Origin.Computed computed && Conditions.isConstant(computed.expression())) {
            return OptionalLong.of(1);
        }
        Lineage lineage = new Lineage(insert.statement().bindings());
        List<Expression> filters = Conditions.ofEveryWhere(insert.result())
                .filter(filter -> Conditions.isPlaceholder(filter)
                        || lineage.ingredients(filter).contains(root))
                .toList();
        Predicate<Expression> isIt = expression -> lineage.root(expression).equals(Optional.of(root));
        if (filters.stream()
                .anyMatch(filter -> Conditions.pinnedBy(filter).filter(isIt).isPresent())) {
            return OptionalLong.of(1);
        }
        return filters.isEmpty() ? fromStatistics(root) : daysBetween(filters, isIt);
    }

    private OptionalLong fromStatistics(Column root) {
        if (!(root.origin() instanceof Origin.Stored stored)) {
            return OptionalLong.empty();
        }
        Statistics statistics = insert.statement().statistics();
        Optional<Long> count = stored.partitionKey()
                ? statistics.table(stored.table()).flatMap(table -> partitionValues(table, root.name()))
                : statistics
                        .values(stored.table(), root.name())
                        .map(values -> values.distinct() + (values.nullShare() > 0 ? 1 : 0));
        return count.map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    private static Optional<Long> partitionValues(TableStatistics table, String column) {
        int position = table.partitionColumns().stream()
                .map(TableStatistics.Attribute::name)
                .toList()
                .indexOf(column);
        return position < 0
                ? Optional.empty()
                : Optional.of(table.partitions().stream()
                        .map(partition -> partition.values().get(position))
                        .distinct()
                        .count());
    }

    private static OptionalLong daysBetween(List<Expression> filters, Predicate<Expression> isIt) {
        List<LocalDate> starts = new ArrayList<>();
        List<LocalDate> ends = new ArrayList<>();
        for (Expression filter : filters) {
            if (filter instanceof Expression.Operation bound
                    && isIt.test(bound.operands().get(0))) {
                Optional<LocalDate> last =
                        date(bound.operands().get(bound.operands().size() - 1));
                switch (bound.operator()) {
                    case GREATER_OR_EQUAL -> last.ifPresent(starts::add);
                    case GREATER -> last.ifPresent(day -> starts.add(day.plusDays(1)));
                    case LESS_OR_EQUAL -> last.ifPresent(ends::add);
                    case LESS -> last.ifPresent(day -> ends.add(day.minusDays(1)));
                    case BETWEEN -> {
                        date(bound.operands().get(1)).ifPresent(starts::add);
                        last.ifPresent(ends::add);
                    }
                    default -> {}
                }
            }
        }
        return starts.isEmpty() || ends.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(
                        Math.max(0, ChronoUnit.DAYS.between(Collections.max(starts), Collections.min(ends)) + 1));
    }

    private static Optional<LocalDate> date(Expression expression) {
        try {
            return expression instanceof Expression.Literal literal
                    ? Optional.of(LocalDate.parse(literal.value().replace("-", ""), DateTimeFormatter.BASIC_ISO_DATE))
                    : Optional.empty();
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private Column root(Column column) {
        return new Lineage(insert.statement().bindings()).root(column);
    }
}
