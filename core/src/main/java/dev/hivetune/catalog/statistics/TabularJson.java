package dev.hivetune.catalog.statistics;

import static java.util.stream.Collectors.joining;

import com.google.gson.FormattingStyle;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.stream.Stream;

/** JSON with each column and partition on a line of its own, so that a file reads as a table and diffs well. */
final class TabularJson {
    /** The root, the list of tables, a table and a list of its parts are spread over lines. */
    private static final int SPREAD_LEVELS = 4;

    private static final Gson ONE_LINE = new GsonBuilder()
            .disableHtmlEscaping()
            .setFormattingStyle(FormattingStyle.COMPACT.withSpaceAfterSeparators(true))
            .create();

    private TabularJson() {}

    static String format(JsonElement root) {
        return format(root, 0) + "\n";
    }

    private static String format(JsonElement element, int level) {
        if (level < SPREAD_LEVELS && element instanceof JsonObject object) {
            return spread(
                    "{",
                    object.entrySet().stream()
                            .map(entry -> ONE_LINE.toJson(entry.getKey()) + ": " + format(entry.getValue(), level + 1)),
                    "}",
                    level);
        }
        return level < SPREAD_LEVELS && element instanceof JsonArray array && !array.isEmpty()
                ? spread("[", array.asList().stream().map(item -> format(item, level + 1)), "]", level)
                : ONE_LINE.toJson(element);
    }

    private static String spread(String open, Stream<String> members, String close, int level) {
        String margin = "\n" + "  ".repeat(level);
        return members.collect(joining("," + margin + "  ", open + margin + "  ", margin + close));
    }
}
