package dev.hivetune.rules.compile;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the columns that the engine may name differently from the binder, or expand into several. */
record UncertainColumns(ScriptStatement statement) {
    private static final Pattern GENERATED = Pattern.compile("_c(ol)?\\d+");
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_]+");

    /** Empty unless their number is sure. */
    OptionalInt count(Columns columns) {
        return columns.isOpen() || anyOriginal(columns.known(), this::mayBeSeveral)
                ? OptionalInt.empty()
                : OptionalInt.of(columns.known().size());
    }

    /** Whether one of them may really be called so. */
    boolean mayInclude(List<Column> columns, String name) {
        return anyOriginal(columns, column -> mayBeSeveral(column) || isCastOf(column, name));
    }

    /** One that is not may be a pattern for several columns, or Spark's name for an expression. */
    static boolean isPlainName(String name) {
        return PLAIN_NAME.matcher(name).matches();
    }

    static boolean isGenerated(String name) {
        return name.startsWith("_c") && GENERATED.matcher(name).matches();
    }

    /** Follows stars down to the select item, or the table, that a column is from. Of a UNION it takes the first side. */
    static Column originalOf(Column column) {
        Column original = column;
        while (original.origin() instanceof Origin.Passed passed
                && !passed.from().isEmpty()) {
            original = passed.from().get(0);
        }
        return original;
    }

    private static boolean anyOriginal(List<Column> columns, Predicate<Column> test) {
        return columns.stream()
                .anyMatch(column -> Placeholders.occurIn(column.name()) || test.test(originalOf(column)));
    }

    /** A table's column with a generated name is from a CREATE TABLE AS, whose query is out of sight. */
    private boolean mayBeSeveral(Column column) {
        if (!(column.origin() instanceof Origin.Computed computed)) {
            return isGenerated(column.name());
        }
        Expression item = computed.expression();
        return item instanceof Expression.Placeholder
                || (item instanceof Expression.Call call && isGenerated(column.name()) && mayBeTableFunction(call))
                || ((item instanceof Expression.Identifier || item instanceof Expression.Field)
                        && ResultColumns.ownName(item)
                                .filter(name -> !isPlainName(name.text()))
                                .isPresent());
    }

    private boolean mayBeTableFunction(Expression.Call call) {
        return statement.functions().kindOf(call) == Functions.Kind.UNKNOWN;
    }

    /** Both engines call an unnamed {@code CAST(x AS …)} x. */
    private static boolean isCastOf(Column column, String name) {
        if (!(column.origin() instanceof Origin.Computed computed) || !isGenerated(column.name())) {
            return false;
        }
        Expression item = computed.expression().withoutParentheses();
        boolean casts = item instanceof Expression.Cast
                || (item instanceof Expression.Call call
                        && !RoughType.parse(call.name()).is(RoughType.Family.UNKNOWN));
        return casts
                && item.descendants()
                        .flatMap(part -> ResultColumns.ownName(part).stream())
                        .anyMatch(own -> own.key().equals(name));
    }
}
