package dev.hivetune.plan.properties;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import java.util.Optional;
import java.util.Set;

/**
 * Tells whether two values can be compared or united without a conversion that makes distinct values equal. The strings
 * '1' and '01' both equal the number 1, so a unique key of strings does not keep a join with numbers from multiplying rows.
 */
public final class ExactTypes {
    private static final Set<RoughType.Family> WIDENED_EXACTLY =
            Set.of(RoughType.Family.INTEGER, RoughType.Family.TEXT, RoughType.Family.DATE, RoughType.Family.TIMESTAMP);

    private final Bindings bindings;
    private final RoughTypes rough;
    private final DeclaredTypes declared;

    ExactTypes(BoundStatement statement) {
        this.bindings = statement.bindings();
        this.rough = new RoughTypes(statement);
        this.declared = new DeclaredTypes(bindings);
    }

    public boolean areAlike(Column one, Column other) {
        return areAlike(kindOf(one), kindOf(other));
    }

    public boolean areAlike(Column one, Expression other) {
        return areAlike(kindOf(one), kindOf(other));
    }

    private static boolean areAlike(Optional<String> one, Optional<String> other) {
        return one.isPresent() && one.equals(other);
    }

    /** Without DDL, a stored column is known to be like itself alone. */
    private Optional<String> kindOf(Column column) {
        Column root = new Lineage(bindings).root(column);
        if (root.origin() instanceof Origin.Stored stored && rough.of(root).is(RoughType.Family.UNKNOWN)) {
            return Optional.of(stored.table() + "." + root.name());
        }
        return kindOf(rough.of(column), declared.of(column));
    }

    private Optional<String> kindOf(Expression expression) {
        Optional<Column> column = bindings.column(expression);
        return column.isPresent() ? kindOf(column.get()) : kindOf(rough.of(expression), declared.of(expression));
    }

    /** A CHAR ignores trailing spaces, and floating-point values have two zeros. */
    private static Optional<String> kindOf(RoughType type, Optional<String> declared) {
        if (type.is(RoughType.Family.DECIMAL)
                || declared.filter(name -> name.matches("char.*|boolean")).isPresent()) {
            return declared;
        }
        return Optional.of(type.family()).filter(WIDENED_EXACTLY::contains).map(RoughType.Family::name);
    }
}
