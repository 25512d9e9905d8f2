package dev.hivetune.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps whole results in memory. */
public final class ResultCollector implements ResultSink {
    private final List<Result> results = new ArrayList<>();
    private List<ResultColumn> columns = List.of();
    private List<List<@Nullable String>> rows = new ArrayList<>();

    @Override
    public void start(List<ResultColumn> next) {
        columns = next;
        rows = new ArrayList<>();
    }

    @Override
    public void row(List<@Nullable String> cells) {
        rows.add(Collections.unmodifiableList(cells));
    }

    @Override
    public void end() {
        results.add(new Result(columns, List.copyOf(rows)));
    }

    List<Result> results() {
        return List.copyOf(results);
    }
}
