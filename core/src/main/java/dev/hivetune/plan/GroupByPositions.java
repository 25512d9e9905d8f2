package dev.hivetune.plan;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.dialect.SparkSetting;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.Optional;
import java.util.OptionalInt;

/** What a number in GROUP BY means: a constant on Hive and a select item on Spark, unless the session says otherwise. */
public final class GroupByPositions {
    private GroupByPositions() {}

    public static boolean areEnabled(Settings settings) {
        if (settings.target().dialect().groupsByPosition()) {
            return !settings.isSwitchedOff(SparkSetting.GROUP_BY_POSITION);
        }
        return settings.isOn(HiveSetting.GROUP_BY_POSITION) || settings.isOn(HiveSetting.GROUP_AND_ORDER_BY_POSITION);
    }

    /** The number in {@code GROUP BY 2}. Hive's parser drops parentheses, so {@code (2)} is one too. */
    public static OptionalInt position(Expression key) {
        return number(key).filter(digits -> digits.matches("\\d{1,9}")).stream()
                .mapToInt(Integer::parseInt)
                .findFirst();
    }

    /**
     * What a key groups by: the select item that it points at, or else itself. Empty if it is read as a position and
     * the select list has none such.
     */
    public static Optional<Expression> resolve(Expression key, Select select, Settings settings) {
        if (!isNumber(key) || !areEnabled(settings)) {
            return Optional.of(key);
        }
        int position = position(key).orElse(0);
        return position >= 1 && position <= select.items().size()
                ? Optional.of(select.items().get(position - 1).expression())
                : Optional.empty();
    }

    /** Whether a key of GROUP BY or ORDER BY is a number, and so may be read as a position. */
    public static boolean isNumber(Expression key) {
        return number(key).isPresent();
    }

    private static Optional<String> number(Expression key) {
        return key.withoutParentheses() instanceof Expression.Literal literal
                        && literal.kind() == Expression.Literal.Kind.NUMBER
                ? Optional.of(literal.value())
                : Optional.empty();
    }
}
