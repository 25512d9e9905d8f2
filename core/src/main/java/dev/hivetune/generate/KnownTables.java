package dev.hivetune.generate;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ServerProfile;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.remote.metadata.ServerSurvey;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.DdlScripts;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The user's DDL and, for the tables that it lacks, a server's, as the generators need it. */
public final class KnownTables {
    private static final String WHOLE_SCHEMA =
            "\nText that does not parse may set a table's format, so generate needs a --schema without any.";

    private final Settings settings;
    private final Optional<ServerSurvey> server;
    private final String database;
    private final DefinitionReader definitions = new DefinitionReader();
    private final Map<TableName, Table> fetched = new HashMap<>();
    private final Catalog catalog;

    /** A statement that does not parse is refused: it may be the one that changes a table's format. */
    public KnownTables(List<Source> schema, Settings settings, Optional<ServerSurvey> server) {
        this.settings = settings;
        this.server = server;
        this.database = server.flatMap(ServerSurvey::server)
                .map(ServerProfile::database)
                .orElse(TableName.DEFAULT_DATABASE);
        this.catalog = DdlScripts.load(
                schema.stream().map(file -> parse(file, WHOLE_SCHEMA)).toList(),
                new Catalog(settings, database, Functions.BUILT_IN, this::fetch),
                definitions::follow);
        definitions.conflicts().keySet().forEach(catalog::forget);
    }

    Settings settings() {
        return settings;
    }

    public TableName resolve(TableArgument table) {
        return table.resolvedIn(database);
    }

    /** Empty for a table that has no DDL. */
    public Optional<Table> find(TableArgument table) {
        return Optional.of(catalog.find(resolve(table))).filter(found -> !found.equals(Table.UNKNOWN));
    }

    /** Empty also for a view, and for a table that takes its columns from a query or a schema file. */
    private Optional<TableDefinition> definition(TableArgument table) {
        TableName name = resolve(table);
        return definitions
                .of(name)
                .or(() -> server.flatMap(known -> known.ddl(name)).flatMap(this::declaredIn));
    }

    /** No DDL shows that old partitions are in another format than the table, but a server knows. */
    Optional<TableDefinition> definitionWithAllFormats(TableArgument table) {
        List<StoredFormat> formats = server.stream()
                .flatMap(known -> known.serdes(resolve(table)).stream())
                .map(StoredFormat::ofSerde)
                .toList();
        return definition(table).map(known -> known.alsoIn(formats));
    }

    /** A server lists all constraints with their names. The options that it omits are taken from the DDL. */
    List<DeclaredConstraint> constraintsOf(TableName table) {
        List<DeclaredConstraint> declared =
                definitions.of(table).map(TableDefinition::constraints).orElse(List.of());
        Optional<Source> ddl = server.flatMap(known -> known.ddl(table));
        if (ddl.isEmpty()) {
            return declared;
        }
        return ServerConstraints.in(server.orElseThrow().extendedDescription(table)).stream()
                .map(listed -> listed.withOptions(ServerConstraints.optionsOf(
                                listed, ddl.get().text())
                        .or(() -> declared.stream()
                                .filter(same -> same.kind() == listed.kind()
                                        && same.columns().equals(listed.columns()))
                                .filter(same ->
                                        same.name().isEmpty() || same.name().equals(listed.name()))
                                .findFirst()
                                .flatMap(DeclaredConstraint::options))))
                .toList();
    }

    /** The foreign keys of other tables that refer to this one. A server has no list of them, so each table of the database is asked. */
    Map<TableName, List<DeclaredConstraint>> foreignKeysTo(TableName parent) {
        Map<TableName, List<DeclaredConstraint>> keys = new TreeMap<>(Comparator.comparing(TableName::toString));
        Stream<TableName> onServer = server.stream()
                .flatMap(known -> known.tablesIn(parent.database()).stream())
                .filter(child -> mentionsOnServer(child, parent));
        Stream<TableName> declared = definitions.tables().stream()
                .filter(child -> definitions.of(child).stream()
                        .flatMap(definition -> definition.constraints().stream())
                        .anyMatch(key -> key.refersTo(parent)));
        Stream.concat(declared, onServer)
                .filter(child -> !child.equals(parent))
                .forEach(child -> keys.put(
                        child,
                        constraintsOf(child).stream()
                                .filter(key -> key.refersTo(parent))
                                .toList()));
        return keys;
    }

    /** Where {@link #foreignKeysTo} looks. */
    String searchedForForeignKeys(TableName parent) {
        return server.isPresent()
                ? "a table of " + parent.database() + " that this user may describe"
                : "the DDL that was given";
    }

    private boolean mentionsOnServer(TableName child, TableName parent) {
        try {
            return server.orElseThrow().extendedDescription(child).contains("Parent Column Name: " + parent + ".");
        } catch (SessionLostException e) {
            throw e;
        } catch (EngineException refused) {
            return false;
        }
    }

    /** Whether DDL lists its columns, and so would list its partition columns too. */
    public boolean declaresColumns(TableArgument table) {
        return definition(table).isPresent();
    }

    /** Binds a script that must be one statement. */
    public BoundStatement bind(Source source) {
        List<BoundStatement> bound = Binder.bind(parse(source, ""), catalog.newSession(settings));
        if (bound.size() != 1) {
            throw new GenerationException(source.name() + " must hold one statement, and holds " + bound.size());
        }
        return bound.get(0);
    }

    /** Whether two files of the schema give it different columns, so that it counts as having no DDL. */
    public boolean hasConflictingDdl(TableArgument table) {
        return definitions.conflicts().containsKey(resolve(table));
    }

    public GenerationException needsDdl(TableArgument table) {
        if (server.isPresent()) {
            return new GenerationException("the server has no table " + resolve(table));
        }
        String files = definitions.conflicts().get(resolve(table));
        return new GenerationException((files != null
                        ? files + " give " + table + " different columns"
                        : "the columns of " + table + " are not known")
                + "; give --schema with its DDL, best a file with the output of SHOW CREATE TABLE " + table
                + ", or give -u URL");
    }

    private Table fetch(TableName name) {
        return fetched.computeIfAbsent(
                name, key -> server.flatMap(known -> known.definition(name)).orElse(Table.UNKNOWN));
    }

    /** From what SHOW CREATE TABLE printed, which always names the format. */
    private Optional<TableDefinition> declaredIn(Source printed) {
        Source ddl = new Source(printed.name(), ServerConstraints.FIRST_ALTER.split(printed.text(), 2)[0]);
        return parse(ddl, "").statements().stream()
                .flatMap(statement -> statement instanceof Statement.CreateTable create
                        ? Stream.of(TableDefinition.of(
                                ddl, create, StoredFormat.UNKNOWN, parent -> catalog.resolve(parent, database)))
                        : Stream.empty())
                .findFirst();
    }

    private static Script parse(Source source, String advice) {
        Script script = ScriptParser.parse(source);
        script.syntaxErrors().stream().findFirst().ifPresent(problem -> {
            throw new GenerationException(
                    source.position(problem.span().start()) + ": " + problem.message() + advice, source);
        });
        return script;
    }
}
