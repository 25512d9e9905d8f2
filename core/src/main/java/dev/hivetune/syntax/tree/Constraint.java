package dev.hivetune.syntax.tree;

import java.util.List;

/** A constraint, whether it was written on a column or on the table. {@code enforced} is false after DISABLE. */
public sealed interface Constraint {
    record NotNull(Name column, boolean enforced) implements Constraint {}

    record Key(List<Name> columns, boolean primary) implements Constraint {}

    record ForeignKey(List<Name> columns, QualifiedName table, List<Name> referenced) implements Constraint {}

    record Default(Name column, Expression value) implements Constraint {}

    record Check(Expression condition, boolean enforced) implements Constraint {}
}
