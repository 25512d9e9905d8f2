package dev.hivetune.engine;

import static java.util.stream.Collectors.joining;

import dev.hivetune.api.PublicApi;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A whole result. A cell is its value as beeline prints it, or null. */
@PublicApi
public record Result(List<ResultColumn> columns, List<List<@Nullable String>> rows) {
    /** A result whose columns are all strings. */
    public static Result ofText(List<String> names, List<List<@Nullable String>> rows) {
        return new Result(
                names.stream().map(name -> new ResultColumn(name, "string")).toList(), rows);
    }

    /** A result of one string column. */
    public static Result ofLines(String name, List<String> lines) {
        return ofText(List.of(name), lines.stream().map(List::of).toList());
    }

    /** Each row with tabs between its cells and NULL for null: handy in assertions. */
    public List<String> lines() {
        return rows.stream()
                .map(row ->
                        row.stream().map(cell -> Objects.toString(cell, "NULL")).collect(joining("\t")))
                .toList();
    }

    public void sendTo(ResultSink sink) {
        sink.start(columns);
        rows.forEach(sink::row);
        sink.end();
    }
}
