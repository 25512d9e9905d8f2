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
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The user's DDL and, for the tables that it lacks, a server's, as the generators need it. */
public final class KnownTables {
    private final Settings settings;
    private final Optional<ServerSurvey> server;
    private final String database;
    private final Map<TableName, Definition> definitions = new HashMap<>();
    private final Map<TableName, Table> fetched = new HashMap<>();
    private Catalog catalog;

    public KnownTables(List<Source> schema, Settings settings) {
        this(schema, settings, Optional.empty());
    }

    /** A statement that does not parse is refused: it may be the one that changes a table's format. */
    public KnownTables(List<Source> schema, Settings settings, Optional<ServerSurvey> server) {
        this.settings = settings;
        this.server = server;
        this.database = server.flatMap(ServerSurvey::server)
                .map(ServerProfile::database)
                .orElse("default");
        this.catalog = new Catalog(settings, database, Functions.BUILT_IN, this::fetch);
        for (Source source : schema) {
            for (Statement statement : parse(source).statements()) {
                follow(source, statement);
                Binder.bind(new Script(source, List.of(statement)), catalog);
            }
            catalog = catalog.newSession(settings);
        }
    }

    Settings settings() {
        return settings;
    }

    TableName resolve(GivenTable table) {
        return table.resolvedIn(database);
    }

    /** Empty for a table that has no DDL. */
    Optional<Table> find(GivenTable table) {
        return Optional.of(catalog.find(resolve(table))).filter(found -> !found.equals(Table.UNKNOWN));
    }

    /** Empty also for a view, and for a table that takes its columns from a query or a schema file. */
    Optional<Definition> definition(GivenTable table) {
        TableName name = resolve(table);
        return Optional.ofNullable(definitions.get(name))
                .or(() -> server.flatMap(known -> known.ddl(name)).flatMap(KnownTables::declaredIn));
    }

    /** No DDL shows that old partitions are in another format than the table, but a server knows. */
    Optional<Definition> definitionWithAllFormats(GivenTable table) {
        Optional<Definition> definition = definition(table);
        for (String serde : server.map(known -> known.serdes(resolve(table))).orElse(Set.of())) {
            definition = definition.map(known -> known.alsoIn(Storage.ofSerde(serde)));
        }
        return definition;
    }

    /** Binds a script that must be one statement. */
    BoundStatement bind(Source source) {
        List<BoundStatement> bound = Binder.bind(parse(source), catalog.newSession(settings));
        if (bound.size() != 1) {
            throw new GenerationException(source.name() + " must hold one statement, and holds " + bound.size());
        }
        return bound.get(0);
    }

    GenerationException needsDdl(GivenTable table) {
        if (server.isPresent()) {
            return new GenerationException("the server has no table " + resolve(table));
        }
        return new GenerationException(
                "the columns of " + table + " are not known; save the output of SHOW CREATE TABLE " + table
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

    private void follow(Source source, Statement statement) {
        if (statement instanceof Statement.CreateTable create && !create.temporary()) {
            TableName name = resolve(create.name());
            if (!(create.ifNotExists() && definitions.containsKey(name))) {
                definitions.remove(name);
                if (!create.columns().isEmpty()) {
                    definitions.put(name, Definition.of(source, create, defaultStorage(create)));
                }
            }
        } else if (statement instanceof Statement.DropTable drop) {
            definitions.remove(resolve(drop.name()));
        } else if (statement instanceof Statement.AlterTable alter) {
            Definition old = definitions.remove(resolve(alter.table()));
            if (old != null) {
                QualifiedName name =
                        alter.alteration() instanceof Alteration.RenameTable rename ? rename.to() : alter.table();
                definitions.put(resolve(name), old.after(source, alter));
            }
        }
    }

    private Storage defaultStorage(Statement.CreateTable create) {
        Settings session = catalog.settings();
        return session.get("hive.default.fileformat.managed")
                .filter(format -> !create.external() && !format.equalsIgnoreCase("none"))
                .or(() -> session.get("hive.default.fileformat"))
                .map(Storage::named)
                .orElse(Storage.BY_POSITION);
    }

    private TableName resolve(QualifiedName name) {
        return catalog.resolve(name, catalog.database());
    }
}
