package dev.hivetune.verify.program;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.Effects;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.Divergences;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import dev.hivetune.verify.table.Inputs;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Follows a script statement by statement, and plans each query against the contents that its tables then have. */
public final class ProgramCompiler {
    private final Source source;
    private final Inputs inputs;
    private final MemoryTables memory;
    private final Catalog catalog;

    private final Contents contents;
    private final List<Program.Shown> shown = new ArrayList<>();
    private final Optional<Divergences> divergences;
    private final List<Program.Doubt> doubts = new ArrayList<>();
    private Optional<Unverifiable> incomparable = Optional.empty();
    private Context context;
    private int results;

    private ProgramCompiler(
            Source source, Context context, Inputs inputs, MemoryTables memory, Optional<Divergences> divergences) {
        this.divergences = divergences;
        this.source = source;
        this.context = context;
        this.inputs = inputs;
        this.memory = memory;
        this.catalog = inputs.newSession();
        this.contents = new Contents(inputs, memory, catalog);
    }

    /** Throws {@link Unverifiable} for what the embedded engine would refuse, or what cannot be done in memory. */
    public static Program compile(
            Script script, Context context, Inputs inputs, MemoryTables memory, Optional<Divergences.Guess> guess) {
        ProgramCompiler compiler =
                new ProgramCompiler(script.source(), context, inputs, memory, guess.map(Divergences::new));
        for (Statement statement : script.statements()) {
            try {
                compiler.follow(statement);
                compiler.collectDoubts(statement.span());
            } catch (Refusal refusal) {
                throw compiler.refuse(
                        refusal.problem().span(), refusal.problem().message());
            } catch (HiveFailure | DuckFailure failure) {
                throw compiler.refuse(statement.span(), String.valueOf(failure.getMessage()));
            }
        }
        Contents contents = compiler.contents;
        contents.declareDropped();
        int start = script.statements().isEmpty()
                ? 0
                : script.statements().get(0).span().start();
        return new Program(
                script.source().position(start),
                compiler.shown,
                contents.written(),
                contents.permanent(),
                context.goesOn() ? contents.temporary() : Map.of(),
                contents.repairs(),
                compiler.incomparable,
                List.copyOf(compiler.doubts),
                memory);
    }

    /** What stands in a view is shown at the statement that reads it. */
    private void collectDoubts(Span statement) {
        divergences.stream()
                .flatMap(all -> all.drain().stream())
                .forEach(found -> doubts.add(new Program.Doubt(
                        source.position((statement.contains(found.span()) ? found.span() : statement).start()),
                        found)));
    }

    private void follow(Statement statement) {
        if (statement instanceof Statement.Unparsed unparsed) {
            throw refuse(unparsed.problem().span(), unparsed.problem().message());
        } else if (statement instanceof Statement.Opaque opaque && opaque.gap().isPresent()) {
            throw refuse(opaque.gap().get().span(), opaque.gap().get().message());
        } else if (statement instanceof Statement.QueryStatement query) {
            show("result " + ++results, typed(List.of(), query.query(), Optional.empty()), query.query());
        } else if (statement instanceof Statement.Insert insert) {
            insert(insert);
        } else if (statement instanceof Statement.CreateTable create) {
            create(create);
        } else if (statement instanceof Statement.DropTable drop) {
            shown.removeIf(result -> result.subject().equals("view " + name(drop.name())));
            contents.drop(name(drop.name()));
            catalog.apply(drop);
        } else if (statement instanceof Statement.Truncate truncate
                && truncate.partition().isEmpty()
                && truncate.columns().isEmpty()) {
            contents.truncate(name(truncate.table()), truncate.span());
        } else if (statement instanceof Statement.CreateView view) {
            catalog.apply(view);
            if (!view.temporary() || context.goesOn()) {
                createView(view);
            }
        } else if (storage().follow(statement)) {
            incomparable = incomparable.or(() -> Optional.of(cannotFollow(statement)));
        } else {
            followWithoutQuery(statement);
        }
    }

    private StorageStatements storage() {
        return new StorageStatements(
                source,
                catalog,
                contents,
                memory,
                environment(),
                (query, span) -> plan(typed(List.of(), query, Optional.empty()), span, false));
    }

    private Unverifiable cannotFollow(Statement statement) {
        String firstWord = source.text(statement.span()).split("\\s+", 2)[0].toUpperCase(Locale.ROOT);
        return refuse(
                statement.span(),
                "this " + firstWord + " statement cannot run on the made-up tables, which are in memory");
    }

    private void followWithoutQuery(Statement statement) {
        if (!Effects.of(source, statement, catalog).mayChangeRows()) {
            context = context.after(statement);
            catalog.apply(statement);
            return;
        }
        Utility.CheckPartitions check =
                Effects.msck(source.text(statement.span())).orElseThrow(() -> cannotFollow(statement));
        contents.repair(
                name(check.table()), check, source.position(statement.span().start()));
    }

    /** A view lasts, so it is compared by what it yields. */
    private void createView(Statement.CreateView view) {
        String subject = "view " + name(view.name());
        shown.removeIf(result -> result.subject().equals(subject));
        contents.createView(name(view.name()));
        TypedQuery query = typed(List.of(), view.query(), Optional.empty());
        List<String> names = view.columns().stream().map(Name::key).toList();
        TypedQuery named = names.size() == query.names().size() ? query.yielding(query.result(), names) : query;
        shown.add(new Program.Shown(subject, plan(named, view.span(), false)));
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
                        (directory.local() ? "local directory " : "directory ") + directory.path(),
                        typed(insert.with(), branch.query(), Optional.empty()),
                        branch.query());
                continue;
            }
            Destination.IntoTable into = (Destination.IntoTable) branch.destination();
            TableName name = name(into.table());
            RowType shape = contents.hasKnownColumns(name)
                    ? RowType.of(catalog.find(name))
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
                    new TableContent.Written(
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
        catalog.apply(create, () -> RowType.of(plan.orElseThrow().typed()).asTable());
        TableContent empty = contents.create(name, create);
        plan.ifPresent(query -> contents.write(name, new TableContent.Written(empty, query, true, List.of())));
    }

    private TypedQuery typed(List<Query.Cte> with, Query query, Optional<List<HiveType>> targets) {
        return TypedQuery.of(with, query, targets, catalog, environment().noting(divergences));
    }

    private Environment environment() {
        return context.environment(memory::requireGoingOn);
    }

    private Plan plan(TypedQuery typed, Span span, boolean ordered) {
        Map<TableName, TableContent> reads = new LinkedHashMap<>();
        for (Step step : Steps.all(typed)) {
            if (step instanceof Step.Scan scan) {
                reads.put(scan.table(), contents.read(scan.table(), span));
            }
        }
        return new Plan(typed, reads, source.position(span.start()), ordered, memory);
    }

    private Unverifiable refuse(Span span, String cause) {
        return new Unverifiable(source.position(span.start()), cause);
    }

    private TableName name(QualifiedName name) {
        return catalog.resolve(name);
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
