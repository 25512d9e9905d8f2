package dev.hivetune.verify.result;

import dev.hivetune.hive.HiveType;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that one run of a script leaves behind, by subject: its results, and the permanent tables. {@code hasRows} says whether one of its queries yielded a row. */
public record Outcome(Map<String, Output> outputs, boolean hasRows) {
    /** Differences in rows come first: they show most. */
    public Optional<Difference> differenceTo(Outcome other) {
        return Stream.concat(outputs.keySet().stream(), other.outputs.keySet().stream())
                .distinct()
                .flatMap(subject -> difference(subject, other).stream())
                .min(Comparator.comparing(Difference::kind));
    }

    /** Whether both hold the same rows, in whatever order. */
    public boolean hasRowsOf(Outcome other) {
        return outputs.entrySet().stream()
                .allMatch(own -> other.get(own.getKey())
                        .filter(own.getValue()::hasRowsOf)
                        .isPresent());
    }

    public List<String> renamedIn(Outcome other) {
        List<String> renamed = new ArrayList<>();
        outputs.forEach((subject, own) -> other.get(subject)
                .map(Output::shape)
                .filter(shape -> shape.size() == own.shape().size())
                .ifPresent(shape -> {
                    for (int i = 0; i < shape.size(); i++) {
                        if (!withoutTable(own.shape().name(i)).equals(withoutTable(shape.name(i)))) {
                            renamed.add("column %d of %s is called %s in the first script and %s in the second"
                                    .formatted(i + 1, subject, own.shape().name(i), shape.name(i)));
                        }
                    }
                }));
        return renamed;
    }

    private static String withoutTable(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private Optional<Output> get(String subject) {
        return Optional.ofNullable(outputs.get(subject));
    }

    private Optional<Difference> difference(String subject, Outcome other) {
        Optional<Output> first = get(subject);
        Optional<Output> second = other.get(subject);
        Optional<Difference.Kind> kind = first.isPresent() && second.isPresent()
                ? kind(first.get(), second.get())
                : Optional.of(Difference.Kind.EXISTENCE);
        return kind.map(found -> new Difference(subject, found, first, second));
    }

    private static Optional<Difference.Kind> kind(Output first, Output second) {
        if (!first.admits(second)) {
            return Optional.of(first.hasRowsOf(second) ? Difference.Kind.ORDER : Difference.Kind.ROWS);
        }
        return haveTypes(first.shape(), second.shape(), HiveType::equals)
                ? Optional.empty()
                : Optional.of(Difference.Kind.COLUMNS);
    }

    /** A bare NULL has no type of its own: it takes that of the column that it is written to, or compared with. */
    static boolean haveTypes(RowType first, RowType second, BiPredicate<HiveType, HiveType> areAlike) {
        return first.size() == second.size()
                && IntStream.range(0, first.size())
                        .allMatch(i -> areAlike.test(first.type(i), second.type(i))
                                || first.type(i).is(HiveType.Kind.VOID)
                                || second.type(i).is(HiveType.Kind.VOID));
    }
}
