package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the few statements that a query's test needs, over tables that DuckDB holds. */
final class TablesInMemory {
    static final Instant NOW = Instant.parse("2024-02-29T12:34:56.789Z");

    final List<TableSource.Scan> scans = new ArrayList<>();
    private final DuckSession session;
    private final Catalog catalog;
    private final Map<String, String> functions = new HashMap<>();
    private final Map<String, Statement.CreateMacro> macros = new HashMap<>();
    private final boolean runsUserCode;

    TablesInMemory(DuckSession session, Target target, boolean runsUserCode) {
        this.session = session;
        this.catalog = new Catalog(Settings.of(target).with("hive.local.time.zone", "UTC"));
        this.runsUserCode = runsUserCode;
    }

    /** One thread keeps the order of rows. */
    static DuckSession newSession() {
        return DuckSession.open(new DuckSession.Limits(OptionalLong.empty(), OptionalInt.of(1)));
    }

    /** The rows of the script's queries, with tabs between cells. */
    List<String> run(String script) {
        List<String> lines = new ArrayList<>();
        for (Statement statement : parse(script)) {
            catalog.apply(statement, () -> Table.UNKNOWN);
            if (statement instanceof Statement.QueryStatement query) {
                CompiledQuery compiled = compiler().compile(query.query());
                session.query(compiled.sql(), compiled.types(), row -> lines.add(line(compiled, row)));
            } else if (statement instanceof Statement.CreateTable create) {
                create(create.name().key());
            } else if (statement instanceof Statement.Insert insert) {
                insert(insert);
            } else if (statement instanceof Statement.CreateFunction create) {
                functions.put(create.name().key(), create.className());
            } else if (statement instanceof Statement.CreateMacro create) {
                macros.put(create.name().key(), create);
            }
        }
        return lines;
    }

    CompiledQuery compile(String query) {
        return compiler().compile(((Statement.QueryStatement) parse(query).get(0)).query());
    }

    private static List<Statement> parse(String text) {
        Script script = ScriptParser.parse(new Source("test", text));
        assertThat(script.syntaxErrors()).isEmpty();
        return script.statements();
    }

    private QueryCompiler compiler() {
        TableSource tables = scan -> {
            scans.add(scan);
            return Encoding.identifier(scan.table().name());
        };
        Optional<ClassLoader> loader = runsUserCode ? Optional.of(getClass().getClassLoader()) : Optional.empty();
        return new QueryCompiler(session, tables, catalog, new Environment(NOW, functions, macros, loader));
    }

    private void create(String table) {
        session.execute(columns(table)
                .map(column -> Encoding.identifier(column.name()) + " " + Encoding.storedType(type(column)))
                .collect(joining(", ", "CREATE OR REPLACE TABLE " + Encoding.identifier(table) + " (", ")")));
    }

    private void insert(Statement.Insert insert) {
        Statement.Insert.Branch branch = insert.branches().get(0);
        String table = ((Destination.IntoTable) branch.destination()).table().key();
        List<HiveType> types = columns(table).map(TablesInMemory::type).toList();
        CompiledQuery rows = compiler().compile(insert.with(), branch.query(), Optional.of(types));
        session.execute("INSERT INTO " + Encoding.identifier(table) + " " + rows.storedSql());
    }

    private Stream<Table.Attribute> columns(String name) {
        Table table = catalog.find(new TableName(catalog.database(), name));
        return Stream.concat(table.columns().stream(), table.partitionColumns().stream());
    }

    private static HiveType type(Table.Attribute column) {
        return HiveType.parse(column.type().orElseThrow());
    }

    private static String line(CompiledQuery query, List<Object> row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> query.text(i, row.get(i)))
                .collect(joining("\t"));
    }
}
