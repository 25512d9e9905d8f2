package dev.hivetune.verify.data;

import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that somebody would write into a test: those that a condition names, and the next day or number. */
record ReadableValues(Domains domains) implements Candidates {
    @Override
    public @Nullable Object candidate(
            Variable variable, Node condition, Map<Variable, @Nullable Object> values, Random random) {
        if (!(variable instanceof Variable.Cell cell) || condition.function.matches("r?like.*|regexp")) {
            return domains.candidate(variable, condition, values, random);
        } else if (random.nextInt(8) == 0 && cell.table.allows(cell.column, null)) {
            return null;
        }
        Object named = Values.convert(domains.inspiration(cell, condition, values, false, random), cell.type());
        Object value = random.nextBoolean()
                ? named
                : named instanceof String text
                        ? Values.nextTo(text, random.nextBoolean() ? 1 : -1)
                        : Values.near(named, cell.type(), random);
        return value != null && cell.table.allows(cell.column, value) ? value : values.get(cell);
    }

    /** The cell's own number, or for a text that the queries take for a day, such a day. */
    @Nullable
    Object first(Variable.Cell cell, int number, Random random) {
        return domains.seedsOf(cell).stream()
                .limit(cell.type().isText() ? 20 : 0)
                .flatMap(seed -> seed.grow(random) instanceof String text && Values.isDay(text)
                        ? Stream.of(text)
                        : Stream.empty())
                .findFirst()
                .map(day -> Values.convert(Values.nextTo(day, (number - 1) % 7), cell.type()))
                .orElseGet(() -> Values.fresh(cell.type(), number));
    }
}
