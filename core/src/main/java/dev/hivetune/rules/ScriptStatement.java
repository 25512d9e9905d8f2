package dev.hivetune.rules;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.Set;

/**
 * A statement in its place in a script.
 *
 * @param catalog the session just before it; ask it, but apply nothing to it
 * @param statistics of the lasting tables that the script has not replaced so far
 * @param reads the tables that it scans, through views too
 * @param writes the tables whose rows or definition it changes
 */
public record ScriptStatement(
        BoundStatement bound,
        int index,
        History earlier,
        Catalog catalog,
        Statistics statistics,
        Set<TableName> reads,
        Set<TableName> writes) {
    public Statement syntax() {
        return bound.syntax();
    }

    public Source source() {
        return bound.source();
    }

    public Settings settings() {
        return bound.settings();
    }

    public Bindings bindings() {
        return bound.bindings();
    }

    public TableName resolve(QualifiedName name) {
        return catalog.resolve(name, catalog.database());
    }

    /** Hive does not blank such a key where WHERE pins it to a constant, so moving a filter can change the rows. */
    public boolean hasGroupingSets() {
        return bound.blocks().stream()
                .flatMap(block -> block.syntax().groupBy().stream())
                .anyMatch(groupBy -> groupBy.kind() != Select.GroupBy.Kind.PLAIN);
    }

    /** Whether Hive runs its queries now, which it does not for a view. */
    public boolean runsQuery() {
        return !bound.results().isEmpty() && !(syntax() instanceof Statement.CreateView);
    }
}
