package dev.hivetune.plan.reading;

import dev.hivetune.syntax.tree.Expression;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A literal that is an INT or a BIGINT. Without the suffix {@code L} it is the smaller of them that holds it. */
public record IntegerLiteral(BigInteger value, boolean isBigint) {
    private static final Pattern FORM = Pattern.compile("(-?\\d{1,19})([lL])?");

    public static Optional<IntegerLiteral> of(Expression expression) {
        if (!(expression instanceof Expression.Literal literal) || literal.kind() != Expression.Literal.Kind.NUMBER) {
            return Optional.empty();
        }
        Matcher form = FORM.matcher(literal.value());
        if (!form.matches()) {
            return Optional.empty();
        }
        BigInteger value = new BigInteger(form.group(1));
        return Optional.of(new IntegerLiteral(value, form.group(2) != null || value.bitLength() >= Integer.SIZE))
                .filter(IntegerLiteral::fits);
    }

    /** Whether its type holds its value. */
    public boolean fits() {
        return value.bitLength() < (isBigint ? Long.SIZE : Integer.SIZE);
    }
}
