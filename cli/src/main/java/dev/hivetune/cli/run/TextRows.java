package dev.hivetune.cli.run;

import dev.hivetune.engine.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format that knows no types, and to which NULL is a text like any other. */
interface TextRows {
    void start(List<String> names);

    void row(List<String> cells);

    default void end() {}

    default RowFormat withNullAs(String text) {
        TextRows rows = this;
        return new RowFormat() {
            @Override
            public void start(List<ResultColumn> columns) {
                rows.start(columns.stream().map(ResultColumn::name).toList());
            }

            @Override
            public void row(List<@Nullable String> cells) {
                List<String> shown = new ArrayList<>(cells.size());
                cells.forEach(cell -> shown.add(cell == null ? text : cell));
                rows.row(shown);
            }

            @Override
            public void end() {
                rows.end();
            }
        };
    }
}
