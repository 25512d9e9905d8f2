package dev.hivetune.verify.program;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.verify.table.Inputs;
import dev.hivetune.verify.table.Shape;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Follows a script statement by statement, and plans each query against the contents that its tables then have. */
public final class ProgramCompiler {
    /** So that {@code current_date} is the same in both scripts, and from run to run. */
    private static final Instant CLOCK = Instant.parse("2026-01-15T12:00:00Z");

    /** Opaque statements that change no table's rows and yield none of them. */
    private static final Pattern WITHOUT_EFFECT =
            Pattern.compile("(?is)(add|list|reload|msck|analyze|show|desc|describe|explain|grant|revoke)\\b.*");

    private final Side side;
    private final Inputs inputs;
    private final MemoryTables memory;
    private final Catalog catalog;
    private final Map<String, Statement.CreateMacro> macros = new HashMap<>();
    private final Contents contents;
    private final List<Program.Shown> shown = new ArrayList<>();
    private int results;

    private ProgramCompiler(Side side, Inputs inputs, MemoryTables memory) {
        this.side = side;
        this.inputs = inputs;
        this.memory = memory;
        this.catalog = inputs.newSession();
        this.contents = new Contents(inputs, memory, catalog);
    }

    /** Throws {@link Unverifiable} for what the embedded engine would refuse, or what cannot be done in memory. */
    public static Program compile(Side side, Inputs inputs, MemoryTables memory) {
        ProgramCompiler compiler = new ProgramCompiler(side, inputs, memory);
        for (Statement statement : side.script().statements()) {
            try {
                compiler.follow(statement);
            } catch (Refusal refusal) {
                throw side.refuse(refusal.problem().span(), refusal.problem().message());
            } catch (HiveFailure | DuckFailure failure) {
                throw side.refuse(statement.span(), String.valueOf(failure.getMessage()));
            }
        }
        return new Program(side, compiler.shown, compiler.contents.written(), compiler.contents.lasting(), memory);
    }

    private void follow(Statement statement) {
        if (statement instanceof Statement.Unparsed unparsed) {
            throw side.refuse(unparsed.problem().span(), unparsed.problem().message());
        } else if (statement instanceof Statement.QueryStatement query) {
            show("result " + ++results, typed(List.of(), query.query(), Optional.empty()), query.query());
        } else if (statement instanceof Statement.Insert insert) {
            insert(insert);
        } else if (statement instanceof Statement.CreateTable create) {
            create(create);
        } else if (statement instanceof Statement.DropTable drop) {
            shown.removeIf(result -> result.subject().equals("view " + name(drop.name())));
            contents.drop(name(drop.name()));
            catalog.apply(drop, () -> Table.UNKNOWN);
        } else if (statement instanceof Statement.Truncate truncate
                && truncate.partition().isEmpty()
                && truncate.columns().isEmpty()) {
            contents.truncate(name(truncate.table()), truncate.span());
        } else if (statement instanceof Statement.CreateView view) {
            catalog.apply(view, () -> Table.UNKNOWN);
            createView(view);
        } else if (changesOnlyTheSession(statement)) {
            if (statement instanceof Statement.CreateMacro macro) {
                macros.put(macro.name().key(), macro);
            }
            catalog.apply(statement, () -> Table.UNKNOWN);
        } else {
            String firstWord = side.script()
                    .source()
                    .text(statement.span())
                    .split("\\s+", 2)[0]
                    .toUpperCase(Locale.ROOT);
            throw side.refuse(
                    statement.span(), "this " + firstWord + " statement cannot be followed on tables in memory");
        }
    }

    private boolean changesOnlyTheSession(Statement statement) {
        return statement instanceof Statement.Use
                || statement instanceof Statement.SetVariable
                || statement instanceof Statement.Reset
                || statement instanceof Statement.Explain
                || statement instanceof Statement.CreateDatabase
                || statement instanceof Statement.CreateFunction
                || statement instanceof Statement.CreateMacro
                || statement instanceof Statement.DropFunction
                || (statement instanceof Statement.Opaque
                        && WITHOUT_EFFECT
                                .matcher(side.script().source().text(statement.span()))
                                .matches());
    }

    /** A view lasts, so it is compared by what it yields. */
    private void createView(Statement.CreateView view) {
        String subject = "view " + name(view.name());
        shown.removeIf(result -> result.subject().equals(subject));
        shown.add(
                new Program.Shown(subject, plan(typed(List.of(), view.query(), Optional.empty()), view.span(), false)));
    }

    private void show(String subject, TypedQuery typed, Query query) {
        shown.add(new Program.Shown(subject, plan(typed, query.span(), hasOrderBy(query))));
    }

    /** All branches read the tables as they were before the statement. */
    private void insert(Statement.Insert insert) {
        List<Runnable> stores = new ArrayList<>();
        for (Statement.Insert.Branch branch : insert.branches()) {
            if (branch.destination() instanceof Destination.IntoDirectory directory) {
                show(
                        "directory " + directory.path(),
                        typed(insert.with(), branch.query(), Optional.empty()),
                        branch.query());
                continue;
            }
            Destination.IntoTable into = (Destination.IntoTable) branch.destination();
            TableName name = name(into.table());
            Shape shape = contents.hasKnownColumns(name)
                    ? Shape.of(catalog.find(name))
                    : inputs.require(
                            name,
                            Insertion.shapeOfUnknownTable(
                                    into, typed(insert.with(), branch.query(), Optional.empty())));
            Insertion insertion = new Insertion(into, shape, catalog, environment());
            Plan plan = plan(
                    insertion.wholeRows(typed(insert.with(), branch.query(), Optional.of(insertion.selectedTypes()))),
                    into.span(),
                    false);
            stores.add(() -> contents.write(
                    name,
                    new Content.Written(
                            contents.beforeWrite(name, shape, into.span()),
                            plan,
                            into.overwrite(),
                            insertion.fixedKeys())));
        }
        stores.forEach(Runnable::run);
    }

    private void create(Statement.CreateTable create) {
        TableName name = name(create.name());
        if (create.ifNotExists()
                && !create.temporary()
                && contents.hasKnownColumns(name)
                && !contents.isDropped(name)) {
            return;
        }
        Optional<Plan> plan =
                create.query().map(query -> plan(typed(List.of(), query, Optional.empty()), create.span(), false));
        catalog.apply(create, () -> plan.orElseThrow().shape().asTable());
        Content empty = contents.create(name, create);
        plan.ifPresent(query -> contents.write(name, new Content.Written(empty, query, true, List.of())));
    }

    private TypedQuery typed(List<Query.CommonTable> with, Query query, Optional<List<HiveType>> targets) {
        return TypedQuery.of(with, query, targets, catalog, environment());
    }

    private Plan plan(TypedQuery typed, Span span, boolean ordered) {
        Map<TableName, Content> reads = new LinkedHashMap<>();
        for (Step step : Steps.all(typed)) {
            if (step instanceof Step.Scan scan) {
                reads.put(scan.table(), contents.read(scan.table(), span));
            }
        }
        return new Plan(typed, reads, side.position(span), ordered, memory);
    }

    private Environment environment() {
        return new Environment(CLOCK, Map.of(), Map.copyOf(macros), Optional.empty());
    }

    private TableName name(QualifiedName name) {
        return catalog.resolve(name, catalog.database());
    }

    private static boolean hasOrderBy(Query query) {
        if (query instanceof Query.With with) {
            return hasOrderBy(with.body());
        }
        if (query instanceof Query.Parenthesized outer) {
            return outer.arrangement().isEmpty()
                    ? hasOrderBy(outer.inner())
                    : !outer.arrangement().orderBy().isEmpty();
        }
        return (query instanceof Select select
                        && !select.arrangement().orderBy().isEmpty())
                || (query instanceof Query.SetOperation operation
                        && !operation.arrangement().orderBy().isEmpty());
    }
}
