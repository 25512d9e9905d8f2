package dev.hivetune.rules.compile;

import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import java.util.Set;
import java.util.regex.Pattern;

/** Words that Spark reads as values or as units of time, and that the grammar takes for names of columns. */
final class SparkKeywords {
    private static final Set<String> VALUES = Set.of(
            "current_path",
            "current_time",
            "current_user",
            "default",
            "localtime",
            "session_user",
            "user",
            "_metadata");

    private static final Pattern UNIT =
            Pattern.compile("year|quarter|month|week|day|dayofyear|hour|minute|(milli|micro|nano)?second");

    private static final Pattern TAKES_UNIT = Pattern.compile("(date|time|timestamp)_?(add|diff)");

    private SparkKeywords() {}

    static boolean include(String name, ScriptStatement statement) {
        return statement.settings().target().dialect().hasBareKeywordValues()
                && (VALUES.contains(name)
                        || isTimeWindow(name, statement)
                        || (UNIT.matcher(name).matches()
                                && statement.bindings().calls().stream().anyMatch(SparkKeywords::takesUnit)));
    }

    /** GROUP BY window(…) gives a column of the function's name. */
    private static boolean isTimeWindow(String name, ScriptStatement statement) {
        return name.matches("(session_)?window")
                && statement.bindings().calls().stream()
                        .anyMatch(call -> call.name().equals(name));
    }

    private static boolean takesUnit(Expression.Call call) {
        return call.arguments().size() == 3 && TAKES_UNIT.matcher(call.name()).matches();
    }
}
