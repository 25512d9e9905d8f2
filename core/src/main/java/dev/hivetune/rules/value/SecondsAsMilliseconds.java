package dev.hivetune.rules.value;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.IntegerLiteral;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Some functions count from 1970 in seconds and others in milliseconds, and none can tell which it is given. */
@Manual(what = """
        Seconds since 1970 where milliseconds are expected, or the reverse.
        """, why = """
        | Takes an integer as | Hive | Spark |
        |---|---|---|
        | Milliseconds | `from_utc_timestamp`, `to_utc_timestamp`, `CAST(… AS TIMESTAMP)` | `timestamp_millis` |
        | Seconds | `from_unixtime` | `from_unixtime`, `timestamp_seconds`, `CAST(… AS TIMESTAMP)` |

        `unix_timestamp` gives seconds. Taken for milliseconds, any of them is a day in January 1970. Milliseconds taken for
        seconds are in a year beyond 50000. By default Hive 4 refuses the cast.
        """, safety = """
        Only suggested, since the fix changes the result. The unit is known from `unix_timestamp`, `to_epoch_milli` and
        their like, from a multiplication by 1000, and from a literal of 10 or 13 digits; through subqueries too. A
        column's name is no evidence.
        """)
public final class SecondsAsMilliseconds implements StatementRule {
    private enum Unit {
        SECONDS,
        MILLISECONDS
    }

    private static final Map<String, Unit> GIVES = Map.of(
            "unix_timestamp", Unit.SECONDS,
            "to_unix_timestamp", Unit.SECONDS,
            "unix_seconds", Unit.SECONDS,
            "unix_millis", Unit.MILLISECONDS,
            "to_epoch_milli", Unit.MILLISECONDS);

    private static final Map<String, Unit> TAKES = Map.of(
            "from_unixtime", Unit.SECONDS,
            "timestamp_seconds", Unit.SECONDS,
            "timestamp_millis", Unit.MILLISECONDS);

    /** Spark refuses a number here. */
    private static final Set<String> CONVERTS_TO_TIMESTAMP = Set.of("from_utc_timestamp", "to_utc_timestamp");

    @Override
    public String name() {
        return "seconds-as-milliseconds";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        boolean castsMilliseconds = statement.settings().target().dialect().castsMillisecondsToTimestamps();
        List<Finding> findings = new ArrayList<>();
        for (Expression.Call call : statement.bindings().calls()) {
            Unit taken = castsMilliseconds && CONVERTS_TO_TIMESTAMP.contains(call.name())
                    ? Unit.MILLISECONDS
                    : TAKES.get(call.name());
            if (taken != null
                    && !call.arguments().isEmpty()
                    && statement.functions().kindOf(call) != Functions.Kind.UNKNOWN) {
                inspect(statement, call.name(), call.arguments().get(0), taken).ifPresent(findings::add);
            }
        }
        for (Expression.Cast cast : statement.bindings().all(Expression.Cast.class)) {
            if (cast.type().text().equals("timestamp")) {
                inspect(statement, "the cast", cast.operand(), castsMilliseconds ? Unit.MILLISECONDS : Unit.SECONDS)
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    private static Optional<Finding> inspect(ScriptStatement statement, String taker, Expression value, Unit taken) {
        if (unitOf(value, new Lineage(statement.bindings())).orElse(taken) == taken) {
            return Optional.empty();
        }
        String text = Excerpt.of(statement, value);
        return Optional.of(
                taken == Unit.MILLISECONDS
                        ? Finding.warning(
                                value.span(),
                                text + " is in seconds, which " + taker
                                        + " takes for milliseconds, so the result is in January 1970",
                                "multiply it by 1000L")
                        : Finding.warning(
                                value.span(),
                                text + " is in milliseconds, which " + taker
                                        + " takes for seconds, so the result is thousands of years ahead",
                                "convert it to seconds with DIV 1000"));
    }

    /** Of an integer. Hive reads any other number as seconds. */
    private static Optional<Unit> unitOf(Expression written, Lineage lineage) {
        Expression value = lineage.definition(written);
        if (value instanceof Expression.Call call) {
            return Optional.ofNullable(GIVES.get(call.name()));
        } else if (value instanceof Expression.Cast cast && cast.type().text().matches("bigint|int")) {
            return unitOf(cast.operand(), lineage);
        } else if (value instanceof Expression.Operation operation
                && operation.operands().size() == 2) {
            return unitOf(operation, lineage);
        }
        String digits = digits(value).orElse("");
        return digits.matches("1\\d{9}")
                ? Optional.of(Unit.SECONDS)
                : Optional.of(Unit.MILLISECONDS).filter(unit -> digits.matches("1\\d{12}"));
    }

    private static Optional<Unit> unitOf(Expression.Operation operation, Lineage lineage) {
        Expression left = operation.operands().get(0);
        Expression right = operation.operands().get(1);
        return switch (operation.operator()) {
            case ADD, SUBTRACT -> isOffset(right) ? unitOf(left, lineage) : Optional.empty();
            case MULTIPLY ->
                (isThousand(right)
                                ? unitOf(left, lineage)
                                : isThousand(left) ? unitOf(right, lineage) : Optional.<Unit>empty())
                        .filter(Unit.SECONDS::equals)
                        .map(seconds -> Unit.MILLISECONDS);
            default -> Optional.empty();
        };
    }

    /** Such as {@code 8 * 3600}. Less a point in time, the rest would be a duration. */
    private static boolean isOffset(Expression expression) {
        return expression
                .descendants()
                .allMatch(part -> part instanceof Expression.Parenthesized
                        || Conditions.is(part, Operator.MULTIPLY)
                        || digits(part).filter(digits -> digits.length() < 10).isPresent());
    }

    private static boolean isThousand(Expression expression) {
        return digits(expression.withoutParentheses()).filter("1000"::equals).isPresent();
    }

    private static Optional<String> digits(Expression expression) {
        return IntegerLiteral.of(expression).map(literal -> literal.value().toString());
    }
}
