package dev.hivetune.optimize.generate;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ServerProfile;
import dev.hivetune.engine.remote.metadata.ServerSurvey;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.DdlScripts;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The user's DDL and, for the tables that it lacks, a server's, as the generators need it. */
public final class KnownTables {
    private final Settings settings;
    private final Optional<ServerSurvey> server;
    private final String database;
    private final Definitions definitions = new Definitions();
    private final Map<TableName, Table> fetched = new HashMap<>();
    private final Catalog catalog;

    /** A statement that does not parse is refused: it may be the one that changes a table's format. */
    public KnownTables(List<Source> schema, Settings settings, Optional<ServerSurvey> server) {
        this.settings = settings;
        this.server = server;
        this.database = server.flatMap(ServerSurvey::server)
                .map(ServerProfile::database)
                .orElse("default");
        this.catalog = DdlScripts.load(
                schema.stream().map(KnownTables::parse).toList(),
                new Catalog(settings, database, Functions.BUILT_IN, this::fetch),
                definitions::follow);
        definitions.disputes().keySet().forEach(catalog::forget);
    }

    Settings settings() {
        return settings;
    }

    public TableName resolve(GivenTable table) {
        return table.resolvedIn(database);
    }

    /** Empty for a table that has no DDL. */
    public Optional<Table> find(GivenTable table) {
        return Optional.of(catalog.find(resolve(table))).filter(found -> !found.equals(Table.UNKNOWN));
    }

    /** Empty also for a view, and for a table that takes its columns from a query or a schema file. */
    private Optional<Definition> definition(GivenTable table) {
        TableName name = resolve(table);
        return definitions
                .of(name)
                .or(() -> server.flatMap(known -> known.ddl(name)).flatMap(KnownTables::declaredIn));
    }

    /** No DDL shows that old partitions are in another format than the table, but a server knows. */
    Optional<Definition> definitionWithAllFormats(GivenTable table) {
        List<Storage> formats = server.stream()
                .flatMap(known -> known.serdes(resolve(table)).stream())
                .map(Storage::ofSerde)
                .toList();
        return definition(table).map(known -> known.alsoIn(formats));
    }

    /** Whether DDL lists its columns, and so would list its partition columns too. */
    public boolean isSpeltOut(GivenTable table) {
        return definition(table).isPresent();
    }

    /** Binds a script that must be one statement. */
    public BoundStatement bind(Source source) {
        List<BoundStatement> bound = Binder.bind(parse(source), catalog.newSession(settings));
        if (bound.size() != 1) {
            throw new GenerationException(source.name() + " must hold one statement, and holds " + bound.size());
        }
        return bound.get(0);
    }

    /** Whether two files of the schema give it different columns, so that it counts as having no DDL. */
    public boolean isDisputed(GivenTable table) {
        return definitions.disputes().containsKey(resolve(table));
    }

    public GenerationException needsDdl(GivenTable table) {
        if (server.isPresent()) {
            return new GenerationException("the server has no table " + resolve(table));
        }
        String files = definitions.disputes().get(resolve(table));
        return new GenerationException((files != null
                        ? files + " give " + table + " different columns"
                        : "the columns of " + table + " are not known")
                + "; save the output of SHOW CREATE TABLE " + table
                + " to a file and give that with --schema, or give -u URL");
    }

    private Table fetch(TableName name) {
        return fetched.computeIfAbsent(
                name, key -> server.flatMap(known -> known.definition(name)).orElse(Table.UNKNOWN));
    }

    /** From what SHOW CREATE TABLE printed, which always names the format. */
    private static Optional<Definition> declaredIn(Source ddl) {
        return parse(ddl).statements().stream()
                .flatMap(statement -> statement instanceof Statement.CreateTable create
                        ? Stream.of(Definition.of(ddl, create, Storage.UNKNOWN))
                        : Stream.empty())
                .findFirst();
    }

    private static Script parse(Source source) {
        Script script = ScriptParser.parse(source);
        script.syntaxErrors().stream().findFirst().ifPresent(problem -> {
            throw new GenerationException(source.position(problem.span().start()) + ": " + problem.message());
        });
        return script;
    }
}
