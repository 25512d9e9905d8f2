package dev.hivetune.engine.local;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.engine.Result;
import dev.hivetune.engine.ResultSink;
import dev.hivetune.engine.UrlCredentials;
import dev.hivetune.engine.local.ddl.Databases;
import dev.hivetune.engine.local.ddl.PartitionRepair;
import dev.hivetune.engine.local.ddl.Removal;
import dev.hivetune.engine.local.ddl.TableAlteration;
import dev.hivetune.engine.local.ddl.TableCreation;
import dev.hivetune.engine.local.ddl.UserFunctions;
import dev.hivetune.engine.local.ddl.Views;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.engine.local.show.Listings;
import dev.hivetune.engine.local.write.Inserts;
import dev.hivetune.engine.local.write.Loads;
import dev.hivetune.engine.variables.Variables;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parses a statement whose variables are substituted, and hands it to the class for its kind. */
final class StatementRunner {
    private final Session session;
    private final Queries queries;
    private final Settings initialSettings;

    StatementRunner(Session session, Queries queries) {
        this.session = session;
        this.queries = queries;
        this.initialSettings = session.settings();
    }

    void run(Source source, ResultSink results) throws IOException {
        List<Statement> statements = ScriptParser.parse(source).statements();
        if (statements.size() > 1) {
            throw new Refusal(
                    statements.get(1).span(), "a variable's value cannot end one statement and start another");
        }
        for (Statement statement : statements) {
            if (statement instanceof Statement.Unparsed unparsed) {
                throw new Refusal(unparsed.problem().span(), unparsed.problem().message());
            }
            session.warehouse().attach();
            run(source, statement, results);
        }
    }

    void insert(Source table, List<? extends List<?>> rows) throws IOException {
        session.warehouse().attach();
        Span span = new Span(0, table.text().length());
        int dot = table.text().indexOf('.');
        Optional<Name> database = dot < 0
                ? Optional.empty()
                : Optional.of(new Name(new Span(0, dot), table.text().substring(0, dot)));
        QualifiedName name =
                new QualifiedName(span, database, new Name(span, table.text().substring(dot + 1)));
        new Inserts(session, queries).insertRows(name, rows);
    }

    private void run(Source source, Statement statement, ResultSink results) throws IOException {
        if (statement instanceof Statement.QueryStatement query) {
            queries.send(queries.compile(query.query()), results);
        } else if (statement instanceof Statement.Explain explain) {
            Result.ofLines("Explain", explain(explain.statement())).sendTo(results);
        } else if (statement instanceof Statement.SetVariable set) {
            set(set, results);
        } else if (statement instanceof Statement.Reset reset) {
            session.set(session.settings().resetTo(initialSettings, reset.keys()));
        } else if (statement instanceof Statement.Use use) {
            session.use(session.database(use.database().key(), use.database().span())
                    .name());
        } else if (statement instanceof Statement.CreateFunction create) {
            new UserFunctions(session).create(create);
        } else if (statement instanceof Statement.CreateMacro macro) {
            session.userCode().define(macro);
        } else if (statement instanceof Statement.DropFunction drop) {
            new UserFunctions(session).drop(drop);
        } else if (statement instanceof Statement.Opaque opaque) {
            utility(source, opaque, results);
        } else {
            session.change(transaction -> write(source, statement, transaction));
        }
    }

    private void write(Source source, Statement statement, Transaction transaction) throws IOException {
        if (statement instanceof Statement.Insert insert) {
            new Inserts(session, queries).insert(transaction, insert);
        } else if (statement instanceof Statement.Load load) {
            new Loads(session, queries, transaction).load(load);
        } else if (statement instanceof Statement.CreateTable create) {
            new TableCreation(session, queries, transaction, source).create(create);
        } else if (statement instanceof Statement.CreateView create) {
            new Views(session, transaction).create(create, source, queries);
        } else if (statement instanceof Statement.AlterTable alter) {
            new TableAlteration(session, transaction, source).alter(alter);
            if (alter.alteration() instanceof Alteration.RenameTable) {
                session.failedLookups().noteDropped(session.resolve(alter.table()));
            }
        } else if (statement instanceof Statement.DropTable drop) {
            new Removal(session, transaction).drop(drop);
        } else if (statement instanceof Statement.Truncate truncate) {
            new Removal(session, transaction).truncate(truncate);
        } else if (statement instanceof Statement.CreateDatabase create) {
            new Databases(session, transaction).create(create);
        } else {
            new Databases(session, transaction).drop((Statement.DropDatabase) statement);
        }
    }

    private void utility(Source source, Statement.Opaque opaque, ResultSink results) throws IOException {
        opaque.gap().ifPresent(gap -> {
            throw new Refusal(gap.span(), gap.message());
        });
        String text = source.text(opaque.span());
        if (text.equalsIgnoreCase("set")) {
            set(new Statement.SetVariable(opaque.span(), "", Optional.empty()), results);
            return;
        }
        Utility utility =
                ScriptParser.utility(source, opaque).orElseThrow(() -> new Refusal(opaque.span(), unsupported(text)));
        if (utility instanceof Utility.AddResources resources) {
            new UserFunctions(session).add(resources);
        } else if (utility instanceof Utility.Analyze analyze) {
            // Statistics steer only Hive's plans.
            session.table(analyze.table());
        } else if (utility instanceof Utility.CheckPartitions check) {
            new PartitionRepair(session).check(check);
        } else if (utility instanceof Utility.AlterDatabase alter) {
            session.change(transaction -> new Databases(session, transaction).alter(alter));
        } else {
            new Listings(session).show(utility).sendTo(results);
        }
    }

    private static String unsupported(String statement) {
        if (statement.startsWith("!")) {
            return "the embedded engine runs no shell commands";
        }
        String start = Pattern.compile("\\s+")
                .splitAsStream(UrlCredentials.removedFrom(statement))
                .limit(2)
                .collect(joining(" "));
        return "the embedded engine cannot run this " + start + " statement";
    }

    private List<String> explain(Statement statement) {
        List<CompiledQuery> compiled = List.of();
        if (statement instanceof Statement.QueryStatement query) {
            compiled = List.of(queries.compile(query.query()));
        } else if (statement instanceof Statement.Insert insert) {
            compiled = new Inserts(session, queries).compile(insert);
        } else if (statement instanceof Statement.CreateTable create) {
            compiled = create.query().map(queries::compile).stream().toList();
        }
        return compiled.isEmpty()
                ? List.of("This statement runs no query.")
                : compiled.stream()
                        .flatMap(query -> query.explanation().stream())
                        .toList();
    }

    private void set(Statement.SetVariable set, ResultSink results) {
        if (set.value().isEmpty()) {
            Result.ofLines("set", new Variables(session.settings()).listing(set.key()))
                    .sendTo(results);
        } else if (set.key().startsWith("env:")) {
            throw new Refusal(set.span(), "an environment variable cannot be set");
        } else {
            session.set(session.settings()
                    .with(set.key().replaceFirst("^metaconf:", ""), set.value().get()));
        }
    }
}
