package dev.hivetune.rules.value;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.reading.IntegerLiteral;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Arithmetic on INTs is done in 32 bits, whatever its result is then added to or compared with. */
@Manual(what = """
        A product or sum of integer literals that does not fit their type.
        """, why = """
        A literal below 2,147,483,648 is an `INT`, and so is a product of such literals. It wraps around before it meets a
        `BIGINT`: 25 days or more in milliseconds are too many. Spark in ANSI mode fails instead.
        """, safety = """
        Only suggested, since the fix changes the result. Arithmetic on a column or a placeholder is not reported.
        """)
public final class OverflowingLiterals implements StatementRule {
    @Override
    public String name() {
        return "overflowing-literals";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        List<Expression.Operation> operations = statement.bindings().all(Expression.Operation.class);
        IdentityHashMap<Expression, IntegerLiteral> values = new IdentityHashMap<>(1);
        List<Finding> findings = new ArrayList<>();
        // From the last, so that each operation comes after those inside it.
        for (int i = operations.size() - 1; i >= 0; i--) {
            Expression.Operation operation = operations.get(i);
            fold(operation, values).ifPresent(exact -> {
                if (exact.fits()) {
                    values.put(operation, exact);
                } else {
                    findings.add(finding(statement, operation, exact));
                }
            });
        }
        return findings;
    }

    private static Optional<IntegerLiteral> fold(
            Expression.Operation operation, IdentityHashMap<Expression, IntegerLiteral> values) {
        List<Expression> operands = operation.operands();
        return switch (operation.operator()) {
            case NEGATIVE ->
                valueOf(operands.get(0), values)
                        .map(plain -> new IntegerLiteral(plain.value().negate(), plain.isBigint()));
            case ADD -> fold(operands, BigInteger::add, values);
            case SUBTRACT -> fold(operands, BigInteger::subtract, values);
            case MULTIPLY -> fold(operands, BigInteger::multiply, values);
            default -> Optional.empty();
        };
    }

    private static Optional<IntegerLiteral> fold(
            List<Expression> operands,
            BinaryOperator<BigInteger> operator,
            IdentityHashMap<Expression, IntegerLiteral> values) {
        return valueOf(operands.get(0), values)
                .flatMap(left -> valueOf(operands.get(1), values)
                        .map(right -> new IntegerLiteral(
                                operator.apply(left.value(), right.value()), left.isBigint() || right.isBigint())));
    }

    private static Optional<IntegerLiteral> valueOf(
            Expression operand, IdentityHashMap<Expression, IntegerLiteral> values) {
        Expression bare = operand.withoutParentheses();
        return IntegerLiteral.of(bare).or(() -> Optional.ofNullable(values.get(bare)));
    }

    private static Finding finding(ScriptStatement statement, Expression operation, IntegerLiteral exact) {
        long wrapped =
                exact.isBigint() ? exact.value().longValue() : exact.value().intValue();
        return Finding.warning(
                operation.span(),
                Excerpt.of(statement, operation) + " is " + (exact.isBigint() ? "a BIGINT" : "an INT")
                        + ", and wraps from " + exact.value() + " to " + wrapped
                        + (statement.settings().target().isSpark() ? ", or fails in ANSI mode" : ""),
                exact.isBigint()
                        ? "make the first number a DECIMAL with the suffix BD"
                        : "make the first number a BIGINT with the suffix L");
    }
}
