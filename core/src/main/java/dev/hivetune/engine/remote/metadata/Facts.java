package dev.hivetune.engine.remote.metadata;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Named values, as Hive prints them for people. */
record Facts(Map<String, String> values) {
    String text(String name) {
        return values.getOrDefault(name, "");
    }

    /** Empty also for Hive's ways of saying that it does not know: -1, a blank and {@code unknown}. */
    OptionalLong count(String name) {
        return number(text(name));
    }

    static OptionalLong number(String text) {
        return text.matches("\\d{1,18}") ? OptionalLong.of(Long.parseLong(text)) : OptionalLong.empty();
    }

    static String cell(List<@Nullable String> row, int index) {
        return index < row.size() ? Objects.toString(row.get(index), "").strip() : "";
    }
}
