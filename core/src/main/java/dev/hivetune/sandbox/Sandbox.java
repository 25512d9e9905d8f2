package dev.hivetune.sandbox;

import dev.hivetune.catalog.TableName;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.Result;
import dev.hivetune.engine.variables.Variables;
import dev.hivetune.plan.Effects;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Runs statements on an engine as if they changed the warehouse, while only temporary tables are written. It does not
 * close the engine, and in the end gives its settings the values that they had.
 *
 * <p>Its methods throw {@link OutOfTime} when the budget ends.
 */
public final class Sandbox implements AutoCloseable {
    private final Protection protection;
    private final GuardedEngine engine;
    private final SharedSession session;
    private final ScratchTables scratch;
    private final Reads reads;
    private final Writes writes;
    private final Endings endings;
    private final State start;

    private Sandbox(GuardedEngine engine, String prefix, Protection protection) {
        this.protection = protection;
        this.engine = engine;
        this.session = new SharedSession(engine);
        this.scratch = new ScratchTables(engine, session, prefix);
        StoredTables stored = new StoredTables(engine);
        ResultShapes shapes = new ResultShapes(engine, scratch, stored);
        this.reads = new Reads(session, scratch);
        this.writes = new Writes(engine, scratch, shapes);
        this.endings = new Endings(reads, shapes);
        this.start = new State(protection.settings(), Map.of(), session.database(), Map.of(), Overlay.over(stored));
    }

    /** Throws {@link CannotRun} if the engine cannot answer the simplest query. */
    public static Sandbox on(Engine engine, Protection protection) {
        String prefix = ScratchTables.newPrefix();
        GuardedEngine guarded =
                new GuardedEngine(engine, new AllowList(prefix, protection.trustsCode()), protection.budget());
        try {
            return new Sandbox(guarded, prefix, protection);
        } catch (RuntimeException e) {
            guarded.close();
            throw e;
        }
    }

    /** Where a script begins. */
    public State start() {
        return start;
    }

    /**
     * Runs statements, and goes on after one that is skipped.
     *
     * @throws OutOfTime also if their queries together take longer than {@code limit}
     */
    public Run run(State before, Source script, List<Span> statements, Duration limit) {
        Run run = Run.nothing(before);
        for (Span statement : statements) {
            Duration left = limit.minus(run.time());
            run = run.then(step(run.after(), script, statement, (parsed, state) -> now(parsed, state, left)));
        }
        return run;
    }

    /** Goes past a statement. Its query runs only if a later statement reads what it writes. */
    public Run pass(State before, Source script, Span statement) {
        return step(before, script, statement, (parsed, state) -> later(parsed, state, script, statement));
    }

    /** Frees the room that a run's rows take. Its state and outputs cannot be used afterwards. */
    public void discard(Run run) {
        run.scratch().forEach(scratch::drop);
    }

    public Endings endings() {
        return endings;
    }

    /**
     * Runs a query over {@link RowSet}s, in the state's queue. It runs in row mode, so that a value's text cannot
     * depend on whether Hive vectorized the plan.
     */
    public Result query(State state, String query) {
        session.enter(state.sending(HiveSetting.VECTORIZATION.key(), "false"));
        return engine.query(query);
    }

    @Override
    public void close() {
        try (engine;
                session) {
            scratch.close();
        }
    }

    private Run step(State state, Source script, Span span, BiFunction<Parsed, State, Run> querying) {
        Parsed parsed = Parsed.of(script.text(span));
        try {
            parsed = Parsed.substituted(script.text(span), new Variables(state.settings(), session::initialValue));
            if (!protection.trustsCode()) {
                ForeignCode.refuseIn(parsed, state);
            }
            return runsQuery(parsed.statement(), state)
                    ? querying.apply(parsed, state)
                    : Run.nothing(follow(parsed, state));
        } catch (CannotRun e) {
            boolean isQuery = parsed.statement() instanceof Statement.QueryStatement;
            return new Run(
                    Omissions.after(parsed, state, doubt(script, span)),
                    isQuery ? List.of(new Run.Output(Optional.empty(), Optional.empty())) : List.of(),
                    Duration.ZERO,
                    List.of(new Skipped(script, span, e.reason(), Omissions.isHarmless(parsed, state))),
                    List.of());
        }
    }

    private static String doubt(Source script, Span statement) {
        return "it needs what the skipped statement on line "
                + script.position(statement.start()).line() + " may change";
    }

    private static boolean runsQuery(Statement statement, State state) {
        return statement instanceof Statement.QueryStatement
                || statement instanceof Statement.Insert
                || (statement instanceof Statement.CreateTable create
                        && create.query().isPresent()
                        && !ModelDdl.findsItsTable(create, state));
    }

    private Run now(Parsed parsed, State state, Duration limit) {
        // These may run earlier statements, each in its own state, so they come before entering this one.
        Parsed redirected = reads.redirected(parsed, state);
        targets(parsed, state).forEach(table -> state.tables().find(table).shape());
        session.enter(state);
        session.requireNoLeftoverSetting();
        return writes.run(redirected, state, limit);
    }

    private Run later(Parsed parsed, State state, Source script, Span span) {
        Lazy<Overlay> after = new Lazy<>(() -> {
            try {
                return now(parsed, state, Budget.ENDLESS).after().tables();
            } catch (CannotRun e) {
                return Omissions.after(parsed, state, doubt(script, span) + " (" + e.reason() + ")")
                        .tables();
            }
        });
        Overlay tables = state.tables();
        if (parsed.statement() instanceof Statement.CreateTable create) {
            TableName name = state.resolve(create.name());
            Lazy<ModelledRelation> created = new Lazy<>(() ->
                    create.temporary() ? after.get().find(name) : after.get().findLasting(name));
            tables = tables.creating(
                    name,
                    create.temporary(),
                    new ModelledRelation.Deferred(() -> created.get().shape(), created));
        }
        for (TableName name : targets(parsed, state)) {
            Lazy<ModelledRelation> written = new Lazy<>(() -> after.get().find(name));
            tables = tables.replacing(
                    name,
                    new ModelledRelation.Deferred(
                            () -> state.tables().find(name).shape(), written));
        }
        for (Directory directory : parsed.directories()) {
            tables = tables.withDirectory(directory, new ModelledRelation.Unknown("it was not run"));
        }
        return Run.nothing(state.withTables(tables));
    }

    private static List<TableName> targets(Parsed parsed, State state) {
        return parsed.effects(state).writes().stream()
                .filter(write -> write.change() == Effects.Change.INSERT)
                .map(Effects.Write::table)
                .toList();
    }

    /** A statement that runs no query. */
    private State follow(Parsed parsed, State state) {
        return new SessionStatements(engine, session, protection)
                .after(parsed, state)
                .or(() -> ModelDdl.after(parsed, state).map(state::withTables))
                .orElseThrow(() -> new CannotRun(Omissions.reason(parsed, state)));
    }
}
