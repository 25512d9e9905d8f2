package dev.hivetune.testing;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.List;

/** Binds scripts for tests of what is derived from plans. */
public final class Bound {
    private Bound() {}

    public static List<BoundStatement> script(String ddl, String script, Target target, Statistics statistics) {
        Catalog catalog = new Catalog(
                Settings.of(target),
                "default",
                Functions.BUILT_IN,
                name -> statistics.definition(name).orElse(Table.UNKNOWN));
        Binder.bind(ScriptParser.parse(new Source("ddl", ddl)), catalog);
        return Binder.bind(ScriptParser.parse(new Source("script", script)), catalog);
    }

    public static BoundStatement statement(String ddl, String statement) {
        return script(ddl, statement, Target.ANY_HIVE, Statistics.NONE).get(0);
    }
}
