package dev.hivetune.plan;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;

/**
 * A statement with its names resolved, and the session as it stood before it.
 *
 * @param results the statement's query, or one for each branch of an insert
 * @param relations the results and all that they read, each once
 * @param blocks every SELECT written in the statement, each after those inside it
 */
public record BoundStatement(
        Source source,
        Statement syntax,
        Settings settings,
        Functions functions,
        List<Relation.Result> results,
        List<Relation> relations,
        List<Relation.Block> blocks,
        Bindings bindings) {
    /** If so, nobody sees the names or the types of its results. */
    public boolean fillsTablesByPosition() {
        return syntax instanceof Statement.Insert insert
                && insert.branches().stream().allMatch(branch -> branch.destination() instanceof Destination.IntoTable);
    }
}
