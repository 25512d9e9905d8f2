package dev.hivetune.engine.local;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.SchemaChange;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.plan.DdlScripts;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Creates the tables, views and databases that a statement has missed, by the statements of some DDL scripts. Those scripts
 * are never run whole: they often drop each table first.
 */
final class SchemaOnDemand {
    /** A CREATE or ALTER, with the session that it had in its script. */
    private record DdlStatement(Source script, Span span, String database, Settings settings) {}

    private final Session session;
    private final BiConsumer<Source, Span> engine;
    private final boolean isEmpty;
    private final Lazy<Map<TableName, List<DdlStatement>>> definitions;

    /** Each is tried once, which also ends a cycle of views. */
    private final Set<TableName> tried = new HashSet<>();

    SchemaOnDemand(List<Source> scripts, Session session, BiConsumer<Source, Span> engine) {
        Settings start = session.settings();
        this.session = session;
        this.engine = engine;
        this.isEmpty = scripts.isEmpty();
        this.definitions = new Lazy<>(() -> DeepStack.call(() -> definitionsIn(scripts, start)));
    }

    /** Returns if the statement that has just failed is worth another try. */
    void mend(EngineException failure) {
        List<TableName> tables = session.failedLookups().tables();
        List<String> databases = session.failedLookups().databases();
        List<TableName> defined = tables.stream()
                .filter(table -> definitions.get().containsKey(table) && !tried.contains(table))
                .toList();
        if (!defined.isEmpty()) {
            defined.forEach(this::createTable);
        } else if (!isEmpty && !databases.isEmpty()) {
            databases.forEach(this::createDatabase);
        } else {
            boolean isMissed = Stream.concat(
                            tables.stream()
                                    .filter(table -> !tried.contains(table))
                                    .map(table -> "no table " + table),
                            databases.stream().map(name -> "no database " + name))
                    .anyMatch(failure.problem().message()::endsWith);
            throw isMissed ? withAdvice(failure) : failure;
        }
    }

    private EngineException withAdvice(EngineException failure) {
        Problem problem = failure.problem();
        String advice = isEmpty
                ? "; --schema PATH creates what is missing from its DDL"
                : ", and the schema has no DDL for it; hivetune test --record runs a job without any";
        return new EngineException(failure.source(), new Problem(problem.span(), problem.message() + advice), failure);
    }

    private void createDatabase(String name) {
        Source statement = new Source("<schema>", "CREATE DATABASE IF NOT EXISTS " + Name.quoted(name));
        engine.accept(statement, new Span(0, statement.text().length()));
        session.notice("created the database " + name);
    }

    private void createTable(TableName name) {
        if (!tried.add(name)) {
            return;
        }
        List<DdlStatement> statements = requireNonNull(definitions.get().get(name));
        String database = session.database();
        Settings settings = session.settings();
        try {
            for (DdlStatement statement : statements) {
                session.use(statement.database());
                session.set(statement.settings());
                engine.accept(statement.script(), statement.span());
            }
        } finally {
            session.use(database);
            session.set(settings);
        }
        session.notice("created " + name + " from "
                + statements.get(0).script().position(statements.get(0).span().start()));
    }

    private static Map<TableName, List<DdlStatement>> definitionsIn(List<Source> scripts, Settings start) {
        Map<TableName, List<DdlStatement>> found = new HashMap<>();
        DdlScripts.load(
                scripts.stream().map(ScriptParser::parse).toList(),
                new Catalog(start),
                (script, statement, change, catalog) -> {
                    DdlStatement step =
                            new DdlStatement(script, statement.span(), catalog.database(), catalog.settings());
                    if (change instanceof SchemaChange.Created created && !created.existed()) {
                        found.put(created.table(), new ArrayList<>(List.of(step)));
                    } else if (change instanceof SchemaChange.Altered altered && involvesAnotherTable(statement)) {
                        found.remove(altered.before());
                    } else if (change instanceof SchemaChange.Altered altered) {
                        Optional.ofNullable(found.get(altered.before())).ifPresent(steps -> steps.add(step));
                    } else if (change instanceof SchemaChange.Dropped dropped) {
                        found.remove(dropped.table());
                    }
                });
        return found;
    }

    /** Running it could take rows from a table that the warehouse already has. */
    private static boolean involvesAnotherTable(Statement statement) {
        return statement instanceof Statement.AlterTable alter
                && (alter.alteration() instanceof Alteration.RenameTable
                        || alter.alteration() instanceof Alteration.ExchangePartition);
    }
}
