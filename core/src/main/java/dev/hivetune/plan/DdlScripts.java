package dev.hivetune.plan;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;

/** Loads a schema that is given as scripts. */
public final class DdlScripts {
    /** For what the catalog does not keep. It is called once the session has followed the statement. */
    public interface Observer {
        void followed(Source source, Statement statement, Catalog session);
    }

    private DdlScripts() {}

    /** Runs each script in a session of its own, which starts with the settings of {@code start} and sees its tables. */
    public static Catalog load(List<Script> scripts, Catalog start, Observer observer) {
        Catalog session = start.newSession(start.settings());
        for (Script script : scripts) {
            for (Statement statement : script.statements()) {
                Binder.skim(script.source(), statement, session);
                observer.followed(script.source(), statement, session);
            }
            session = session.newSession(start.settings());
        }
        return session;
    }
}
