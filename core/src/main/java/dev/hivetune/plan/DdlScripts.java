package dev.hivetune.plan;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.SchemaChange;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;

/** Loads a schema that is given as scripts. */
public final class DdlScripts {
    /** Is called after each statement that changes the schema, for callers that need more than the catalog keeps. */
    public interface Observer {
        void followed(Source source, Statement statement, SchemaChange change, Catalog session);
    }

    private DdlScripts() {}

    /** Runs each script in a session of its own, which starts with the settings of {@code start} and sees its tables. */
    public static Catalog load(List<Script> scripts, Catalog start, Observer observer) {
        Catalog tables = start;
        for (Script script : scripts) {
            Catalog session = tables.newSession(start.settings());
            for (Statement statement : start.settings().target().read(script).statements()) {
                Binder.skim(script.source(), statement, session)
                        .ifPresent(change -> observer.followed(script.source(), statement, change, session));
            }
            tables = session;
        }
        return tables.newSession(start.settings());
    }

    public static Catalog load(List<Script> scripts, Catalog start) {
        return load(scripts, start, (source, statement, change, session) -> {});
    }
}
