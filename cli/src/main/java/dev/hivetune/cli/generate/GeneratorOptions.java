package dev.hivetune.cli.generate;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.engine.ServerOptions;
import dev.hivetune.cli.engine.Surveys;
import dev.hivetune.cli.options.SchemaOption;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.remote.metadata.ServerSurvey;
import dev.hivetune.generate.GenerationException;
import dev.hivetune.generate.KnownTables;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Source;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** What every generator takes, and how its script is printed. */
final class GeneratorOptions {
    /** Writes a script from the DDL, and may read further files. */
    interface Generator {
        String script(KnownTables tables, GeneratorFiles files);
    }

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    @Mixin
    private final ServerOptions remote = new ServerOptions();

    int print(Console console, Generator generator) {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        Charset encoding = session.encoding(defaults).usual();
        SessionOptions.requireHive(
                session.settings(defaults),
                "generate writes Hive's settings and DDL, which are tested only on Hive; give --target hive4 to have those");
        Optional<ServerSurvey> server =
                remote.server(console).map(found -> Surveys.ofServer(remote.options(found), console::error));
        String script;
        try {
            List<Source> ddl = schema.read(defaults, console, session.encoding(defaults));
            Settings settings = session.settings(defaults, server.flatMap(ServerSurvey::server));
            script = generator.script(
                    new KnownTables(ddl, settings, server),
                    new GeneratorFiles(console, defaults, session, settings, ddl));
        } catch (GenerationException e) {
            throw new UserError(Secrets.in(e.quoted()).hiddenIn(String.valueOf(e.getMessage())));
        } catch (EngineException e) {
            throw Surveys.error("the server's DDL", e);
        } finally {
            server.ifPresent(ServerSurvey::close);
        }
        if (!encoding.newEncoder().canEncode(script)) {
            throw new UserError("the script has characters that " + encoding.name() + " cannot hold");
        }
        console.out().writeBytes(script.getBytes(encoding));
        return ExitCode.DONE;
    }
}
