package dev.hivetune.cli.run;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonPrimitive;
import dev.hivetune.engine.ResultColumn;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Beeline's json: one object a result, whose rows stand on lines of their own. */
final class JsonRows implements RowFormat {
    private static final Pattern BARE_TYPE = Pattern.compile("(tiny|small|big)?int|float|double|decimal.*|boolean");

    /** JSON has no such numbers, so they stay in quotes. */
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private final Consumer<String> lines;
    private List<ResultColumn> columns = List.of();

    /** Only the next row shows whether it ends in a comma. */
    private Optional<String> held = Optional.empty();

    JsonRows(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void start(List<ResultColumn> all) {
        columns = all;
        lines.accept("{\"resultset\":[");
    }

    @Override
    public void row(List<@Nullable String> cells) {
        held.ifPresent(row -> lines.accept(row + ","));
        held = Optional.of(IntStream.range(0, cells.size())
                .mapToObj(i -> new JsonPrimitive(columns.get(i).name()) + ":" + valueOf(cells.get(i), columns.get(i)))
                .collect(joining(",", "{", "}")));
    }

    private static String valueOf(@Nullable String cell, ResultColumn column) {
        if (cell == null) {
            return "null";
        }
        return BARE_TYPE.matcher(column.type()).matches() && !NOT_FINITE.contains(cell)
                ? cell
                : new JsonPrimitive(cell).toString();
    }

    @Override
    public void end() {
        held.ifPresent(lines);
        lines.accept("]}");
    }
}
