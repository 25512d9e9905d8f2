package dev.hivetune.plan;

import dev.hivetune.catalog.Functions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.List;
import java.util.Optional;

/** Of a subquery's two columns with one name, Hive takes the first. Only a select list right above calls them ambiguous. */
record RepeatedColumns(Bindings bindings, Functions functions) {
    void report(Select select, Relation from) {
        if (!(from instanceof Relation.Nested nested) || !nested.columns().hasRepeats()) {
            return;
        }
        List<Expression> parts = select.items().stream()
                .flatMap(item -> item.expression().descendants())
                .toList();
        if (select.groupBy().isPresent()
                || select.projection().distinct()
                || parts.stream().anyMatch(this::regroups)) {
            return;
        }
        for (Expression part : parts) {
            bindings.reference(part)
                    .map(Reference::column)
                    .filter(nested.columns()::isRepeated)
                    .ifPresent(column -> {
                        bindings.report(
                                part,
                                new UnresolvedName(
                                        UnresolvedName.Kind.REPEATED, Optional.empty(), column.name(), Scope.EMPTY));
                        if (!areOneColumn(nested.query().columns().named(column.name()))) {
                            bindings.unbind(part);
                        }
                    });
        }
    }

    private boolean regroups(Expression part) {
        return functions.isGroupAggregate(part)
                || (part instanceof Expression.Call call && call.over().isPresent());
    }

    /** Copies of one column have the same value, so the name can stay bound and the embedded engine can run it. */
    private boolean areOneColumn(List<Column> twins) {
        return twins.size() > 1
                && twins.stream()
                                .map(column -> bindings.copiedFrom(column).orElse(column))
                                .distinct()
                                .count()
                        == 1;
    }
}
