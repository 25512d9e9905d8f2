package dev.hivetune.rewrite.build;

import dev.hivetune.syntax.tree.Name;
import java.util.Optional;

/**
 * A column of a new subquery. It has one name at every level that hands it on, and is equal only to itself. The printer
 * picks the name: the user's own if that is free, and otherwise {@code stem_role}.
 */
public final class NewColumn implements NewExpression {
    private final Optional<Name> own;
    private final Optional<Name> stem;
    private final String fallback;
    private final String role;

    /** {@code fallback} stands in for a stem that is missing, or that needs quoting. */
    public NewColumn(Optional<Name> own, Optional<Name> stem, String fallback, String role) {
        this.own = own;
        this.stem = stem;
        this.fallback = fallback;
        this.role = role;
    }

    /** A column that stands for nothing of the user's. */
    public static NewColumn invented(String stem, String role) {
        return new NewColumn(Optional.empty(), Optional.empty(), stem, role);
    }

    public Optional<Name> own() {
        return own;
    }

    public Optional<Name> stem() {
        return stem;
    }

    public String fallback() {
        return fallback;
    }

    public String role() {
        return role;
    }

    public boolean isIn(NewExpression expression) {
        if (expression instanceof NewExpression.Call call) {
            return call.arguments().stream().anyMatch(this::isIn);
        }
        return expression instanceof NewExpression.Operation operation
                ? operation.operands().stream().anyMatch(this::isIn)
                : equals(expression);
    }
}
