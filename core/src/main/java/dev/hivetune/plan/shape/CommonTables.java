package dev.hivetune.plan.shape;

import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;

/** The WITH clause at the top of a statement. */
public record CommonTables(List<Query.Cte> all) {
    public static CommonTables of(BoundStatement statement) {
        if (statement.syntax() instanceof Statement.Insert insert
                && !insert.with().isEmpty()) {
            return new CommonTables(insert.with());
        }
        List<Query> queries = Binder.queries(statement.syntax());
        return new CommonTables(
                queries.size() == 1 && queries.get(0) instanceof Query.With with ? with.tables() : List.of());
    }

    /** The one that a part of a FROM clause reads, if that is a single SELECT without a list of columns. */
    public Optional<Query.Cte> readBy(Relation.Nested reader) {
        return !reader.view() && reader.query() instanceof Relation.Block block
                ? all.stream()
                        .filter(table -> table.columns().isEmpty()
                                && table.query().span().equals(block.syntax().span()))
                        .findFirst()
                : Optional.empty();
    }
}
