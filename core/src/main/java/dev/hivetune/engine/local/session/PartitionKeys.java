package dev.hivetune.engine.local.session;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.catalog.stored.WriteConstraints;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Literals;
import dev.hivetune.hive.format.FileKind;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.PartitionSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads PARTITION clauses against one table's partition columns. */
public final class PartitionKeys {

    private final StoredTable table;
    private final PartitionNames names;
    private final List<HiveType> types;
    private @Nullable Map<List<String>, StoredPartition> byValues;

    public PartitionKeys(Session session, StoredTable table) {
        this.table = table;
        this.names = PartitionNames.of(session.settings());
        this.types = table.partitionColumns().stream()
                .map(column -> HiveType.parse(column.type()))
                .toList();
    }

    /** A table with a view's columns and partitions, and no files. */
    public static StoredTable outline(StoredView view) {
        int firstKey = view.columns().size() - view.partitionColumns().size();
        return new StoredTable(
                view.name(),
                true,
                Location.WAREHOUSE,
                FileKind.TEXTFILE.layout(view.columns().subList(0, firstKey), Map.of()),
                view.columns().subList(firstKey, view.columns().size()),
                Optional.empty(),
                WriteConstraints.NONE,
                Map.of(),
                view.partitions().stream()
                        .map(values -> new StoredPartition(values, Location.WAREHOUSE, Optional.empty()))
                        .toList());
    }

    public StoredTable table() {
        return table;
    }

    public PartitionNames names() {
        return names;
    }

    public Optional<StoredPartition> find(List<String> values) {
        if (byValues == null) {
            byValues = StoredPartition.byValues(table.partitions());
        }
        return Optional.ofNullable(byValues.get(values));
    }

    /** The values given, in the order of the columns, up to the first column that has none. */
    public List<String> leadingValues(PartitionSpec spec) {
        Map<Integer, Optional<String>> given = new HashMap<>();
        for (PartitionSpec.Entry entry : spec.entries()) {
            if (entry.comparison() != Operator.EQUAL) {
                throw new Refusal(entry.column().span(), "only = can name a partition here");
            }
            if (given.put(indexOf(entry), entry.value().map(value -> text(indexOf(entry), value))) != null) {
                throw new Refusal(entry.column().span(), entry.column().key() + " is named twice");
            }
        }
        List<String> values = IntStream.range(0, table.partitionColumns().size())
                .mapToObj(index -> given.getOrDefault(index, Optional.empty()))
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .toList();
        if (given.values().stream().filter(Optional::isPresent).count() > values.size()) {
            throw new Refusal(
                    spec.span(),
                    table.partitionColumns().get(values.size()).name()
                            + " needs a value, since a partition column after it has one");
        }
        return values;
    }

    /** The values of exactly one partition. */
    public List<String> values(PartitionSpec spec) {
        List<String> values = leadingValues(spec);
        if (values.size() < table.partitionColumns().size()) {
            throw new Refusal(
                    spec.span(),
                    "the partition column "
                            + table.partitionColumns().get(values.size()).name() + " needs a value");
        }
        return values;
    }

    public StoredPartition existing(PartitionSpec spec) {
        List<String> values = values(spec);
        return find(values)
                .orElseThrow(() -> new Refusal(spec.span(), table.name() + " has no partition " + path(values)));
    }

    /** The partition with these values, or else a new one in its usual folder. */
    public StoredPartition existingOrNew(List<String> values) {
        if (!table.isPartitioned()) {
            return table.parts().get(0);
        }
        return find(values).orElseGet(() -> new StoredPartition(values, usualLocation(values), Optional.empty()));
    }

    public Location usualLocation(List<String> values) {
        return table.location().child(path(values));
    }

    public String path(List<String> values) {
        return PartitionNames.path(table.partitionColumns(), values);
    }

    /** The partitions that meet every comparison in a clause, which may leave columns out. */
    public List<StoredPartition> matching(PartitionSpec spec) {
        Optional<StoredPartition> named = namesOne(spec) ? find(values(spec)) : Optional.empty();
        if (named.isPresent()) {
            return List.of(named.get());
        }
        Stream<StoredPartition> partitions = table.partitions().stream();
        for (PartitionSpec.Entry entry : spec.entries()) {
            int index = indexOf(entry);
            if (entry.value().isPresent()) {
                Predicate<String> test =
                        comparison(entry, type(index), text(index, entry.value().get()));
                partitions = partitions.filter(
                        partition -> test.test(partition.values().get(index)));
            }
        }
        return partitions.toList();
    }

    private boolean namesOne(PartitionSpec spec) {
        return spec.entries().size() == types.size()
                && spec.entries().stream()
                                .filter(entry -> entry.comparison() == Operator.EQUAL
                                        && entry.value().isPresent())
                                .map(this::indexOf)
                                .distinct()
                                .count()
                        == types.size();
    }

    /** What a query sees in the partition columns. */
    public List<@Nullable Object> typedValues(StoredPartition partition) {
        List<@Nullable Object> values = new ArrayList<>();
        for (String text : partition.values()) {
            values.add(names.value(types.get(values.size()), text));
        }
        return values;
    }

    /** The spelling under which a value is kept, such as 7 for 07. Empty if it is not of the column's type. */
    public Optional<String> canonical(int index, String written) {
        if (written.equals(names.defaultName())) {
            return Optional.of(written);
        }
        return Optional.ofNullable(names.value(type(index), written)).map(value -> names.text(type(index), value));
    }

    private Predicate<String> comparison(PartitionSpec.Entry entry, HiveType type, String operand) {
        Object right = names.value(type, operand);
        IntPredicate holds =
                switch (entry.comparison()) {
                    case EQUAL -> order -> order == 0;
                    case NOT_EQUAL -> order -> order != 0;
                    case LESS -> order -> order < 0;
                    case LESS_OR_EQUAL -> order -> order <= 0;
                    case GREATER -> order -> order > 0;
                    case GREATER_OR_EQUAL -> order -> order >= 0;
                    default -> throw new Refusal(entry.column().span(), "LIKE cannot pick partitions here");
                };
        boolean equality = entry.comparison() == Operator.EQUAL || entry.comparison() == Operator.NOT_EQUAL;
        return text -> {
            Object left = names.value(type, text);
            if (left == null || right == null) {
                return equality && (right == null || text.equals(operand)) && holds.test(text.compareTo(operand));
            }
            return holds.test(compare(left, right));
        };
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object left, Object right) {
        return left instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) right)
                : ((Comparable<Object>) left).compareTo(right);
    }

    private HiveType type(int index) {
        return types.get(index);
    }

    private int indexOf(PartitionSpec.Entry entry) {
        int index = StoredColumn.names(table.partitionColumns())
                .indexOf(entry.column().key());
        if (index < 0) {
            throw new Refusal(
                    entry.column().span(), entry.column().key() + " is not a partition column of " + table.name());
        }
        return index;
    }

    private String text(int index, Expression value) {
        String written = constant(value);
        if (written.isEmpty()) {
            throw new Refusal(value.span(), "a partition's value cannot be empty");
        }
        return canonical(index, written)
                .orElseThrow(
                        () -> new Refusal(value.span(), "'" + written + "' is not a value of type " + type(index)));
    }

    /** A number loses its leading zeros, as in Hive: {@code month=01} is the partition 1. */
    private static String constant(Expression value) {
        if (!(value instanceof Expression.Literal literal) || literal.kind() == Expression.Literal.Kind.NULL) {
            throw new Refusal(
                    value.span(),
                    "a partition's value must be a literal other than NULL, such as '2020-01-31' or '-1'");
        }
        return switch (literal.kind()) {
            case NUMBER -> digits(literal);
            case BOOLEAN -> literal.value().toUpperCase(Locale.ROOT);
            default -> literal.value();
        };
    }

    private static String digits(Expression.Literal number) {
        Object value = Literals.number(number.value()).value();
        if (value == null || (value instanceof Double huge && huge.isInfinite())) {
            throw new Refusal(number.span(), "this number is too long for a partition's value");
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }
}
