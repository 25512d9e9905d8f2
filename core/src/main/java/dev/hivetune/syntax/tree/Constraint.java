package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;

/** A constraint, whether it was written on a column or on the table. {@code enforced} is false after DISABLE. */
public sealed interface Constraint {
    /** The name after CONSTRAINT, and where each option such as DISABLE or RELY stands. */
    record Declaration(Optional<Name> name, List<Span> options) {}

    Declaration declaration();

    record NotNull(Name column, boolean enforced, Declaration declaration) implements Constraint {}

    /** {@code rely} is true after RELY, by which the owner vouches for it. */
    record Key(List<Name> columns, boolean primary, boolean rely, Declaration declaration) implements Constraint {}

    record ForeignKey(List<Name> columns, QualifiedName table, List<Name> referenced, Declaration declaration)
            implements Constraint {}

    record Default(Name column, Expression value, Declaration declaration) implements Constraint {}

    record Check(Expression condition, boolean enforced, Declaration declaration) implements Constraint {}
}
