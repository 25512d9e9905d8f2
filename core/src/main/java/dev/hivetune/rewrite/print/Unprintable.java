package dev.hivetune.rewrite.print;

import static java.util.Objects.requireNonNull;

import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Expression;
import java.util.stream.Stream;

/** A change that cannot be written without losing something of the user's. The message says what. */
public final class Unprintable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unprintable(String reason) {
        super(reason, null, false, false);
    }

    /** A placeholder outside quotes may stand for any text, so no clause that holds one is edited. */
    static void refuseBarePlaceholder(Source source, Stream<Expression> clauses, String consequence) {
        clauses.flatMap(Expression::descendants)
                .filter(Expression.Placeholder.class::isInstance)
                .findFirst()
                .ifPresent(found -> {
                    throw new Unprintable(Excerpt.of(source, found.span()) + " may stand for any text, " + consequence);
                });
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
