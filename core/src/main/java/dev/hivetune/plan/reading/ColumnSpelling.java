package dev.hivetune.plan.reading;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.Optional;

/** Spark shows a column under a star in the letter case that its subquery gave it. */
public final class ColumnSpelling {
    private ColumnSpelling() {}

    /** As the statement writes the name, if it does. */
    public static Name of(Column column, BoundStatement statement) {
        Origin origin = column.origin();
        while (origin instanceof Origin.Passed passed && !passed.from().isEmpty()) {
            origin = passed.from().get(0).origin();
        }
        Optional<Expression> definition =
                origin instanceof Origin.Computed computed ? Optional.of(computed.expression()) : Optional.empty();
        return definition.stream()
                .flatMap(computed -> statement.blocks().stream()
                        .flatMap(block -> block.syntax().items().stream())
                        .filter(item -> item.expression().span().equals(computed.span())))
                .flatMap(item -> item.alias().or(() -> ResultColumns.ownName(item.expression())).stream())
                .filter(name -> name.key().equals(column.name()))
                .findFirst()
                .orElse(Name.unwritten(column.name()));
    }
}
