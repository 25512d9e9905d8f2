package dev.hivetune.verify.job;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.typed.Divergences;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.verify.program.Context;
import dev.hivetune.verify.program.MemoryTables;
import dev.hivetune.verify.program.Plan;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.program.ProgramCompiler;
import dev.hivetune.verify.program.RowOrder;
import dev.hivetune.verify.program.Steps;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.script.Sides;
import dev.hivetune.verify.table.AssumedTypes;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Inputs;
import dev.hivetune.verify.table.RowType;
import dev.hivetune.verify.table.Schema;
import dev.hivetune.verify.table.SchemaInference;
import dev.hivetune.verify.table.UserFunctionShapes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A job, planned on tables in memory.
 *
 * @param variables the value of each that it reads
 * @param inferred the tables that have no DDL
 */
record PlannedJob(Program program, List<InputTable> tables, Map<String, String> variables, Set<TableName> inferred) {
    private static final String USUAL_NAMESPACE = "hivevar:";

    /** A test must give the same each time, so each of these has one of its possible values. */
    private static final Map<String, String> FIXED_VALUES =
            Map.of("rand", "0.5D", "uuid", "'00000000-0000-4000-8000-000000000000'");

    private static final Pattern NO_COLUMN_ARGUMENT = Pattern.compile("\\s*+\\(\\s*+\\d*+\\s*+\\)");

    /** Throws {@link Unverifiable} for what cannot run here. {@code declare} may change the tables that were inferred. */
    static PlannedJob of(
            Source job,
            Catalog session,
            Map<String, String> given,
            UnaryOperator<Map<TableName, Table>> declare,
            MemoryTables memory) {
        Settings start = session.settings();
        Map<String, String> values = new HashMap<>();
        Stream.of(start.variables(), given)
                .forEach(own -> own.forEach(
                        (name, value) -> values.put(name.matches("[\\w.-]+") ? USUAL_NAMESPACE + name : name, value)));
        Source fixed = withoutChance(job);
        Sides filled = Sides.read(fixed, fixed, new Settings(start.target(), start.configuration(), Map.of()), values);
        Schema schema = new Schema(allowingOlderCasts(session), Map.of());
        UserFunctionShapes shaped =
                UserFunctionShapes.of(start.target().read(filled.first().parse()), schema);
        Script script = start.target().read(ScriptParser.parse(shaped.script()));
        Context context = Context.WHOLE_SCRIPT;
        for (Statement macro : shaped.macros()) {
            context = context.after(macro);
        }
        Map<TableName, Table> inferred =
                declare.apply(SchemaInference.infer(List.of(script), schema, AssumedTypes.NATURAL));
        Inputs inputs = new Inputs(schema, inferred);
        Program program = ProgramCompiler.compile(
                script,
                context,
                inputs,
                memory,
                Optional.of(Divergences.Guess.AS_ON_HIVE)
                        .filter(any -> !start.target().dialect().hasHiveExpressions()));
        requireOneMeaning(program);
        Map<String, String> used = new LinkedHashMap<>();
        filled.values()
                .forEach((name, value) ->
                        used.put(name.replaceFirst("^" + USUAL_NAMESPACE + "(?=[\\w.-]+$)", ""), value));
        return new PlannedJob(program, inputs.tables(), used, inferred.keySet());
    }

    /** Only Hive 4 refuses to cast a number to a timestamp, so a job that does is for another version, if the target allows. */
    private static Catalog allowingOlderCasts(Catalog session) {
        HiveSetting strict = HiveSetting.STRICT_TIMESTAMP_CONVERSION;
        Settings settings = session.settings();
        Catalog lenient = session.copy();
        if (!settings.isSet(strict)
                && !settings.onEachVersion().stream().allMatch(version -> version.supports(strict))) {
            lenient.apply(new Statement.SetVariable(Span.at(0), strict.key(), Optional.of("false")));
        }
        return lenient;
    }

    private static Source withoutChance(Source job) {
        Edits edits = new Edits(Lexeme.stream(job, new Span(0, job.text().length()))
                .flatMap(token -> {
                    String value = FIXED_VALUES.get(job.text(token.span()).toLowerCase(Locale.ROOT));
                    Matcher call = NO_COLUMN_ARGUMENT
                            .matcher(job.text())
                            .region(token.span().end(), job.text().length());
                    return value != null && call.lookingAt()
                            ? Stream.of(new Edit(new Span(token.span().start(), call.end()), value))
                            : Stream.empty();
                })
                .toList());
        return edits.list().isEmpty() ? job : job.embed(edits.applyTo(job), edits::offsetBefore);
    }

    private static void requireOneMeaning(Program program) {
        program.doubts().stream().findFirst().ifPresent(doubt -> {
            throw new Unverifiable(
                    doubt.position(),
                    "tests run with Hive's answers, and Spark's may differ for "
                            + doubt.divergence().what());
        });
        program.plans().stream().filter(PlannedJob::dependsOnChance).findFirst().ifPresent(plan -> {
            throw new Unverifiable(
                    plan.position(),
                    "this query calls a function whose result changes from run to run, so no test can expect one");
        });
    }

    private static boolean dependsOnChance(Plan plan) {
        return !Steps.all(plan.typed()).stream()
                .flatMap(step -> Steps.terms(step).stream())
                .allMatch(Term::isRepeatable);
    }

    /** Its results, and the tables that it writes, by what a test calls them. Throws {@link Unverifiable} if a query fails. */
    Map<String, Output> run(Database database, RowOrder order) {
        Map<String, Output> outputs =
                new LinkedHashMap<>(program.run(database, order).outputs());
        tables.stream()
                .filter(table -> !program.writes(table.name()))
                .forEach(table -> outputs.remove("table " + table.name()));
        return outputs;
    }

    /** Those in which the job may give other answers. */
    List<RowOrder> orders() {
        return program.orderHazard().isPresent()
                ? List.of(RowOrder.ASCENDING, RowOrder.DESCENDING, RowOrder.AS_STORED)
                : List.of(RowOrder.AS_STORED);
    }

    /** Without the name of its table, which a rewrite may change. */
    static String nameOf(RowType shape, int column) {
        String label = shape.name(column);
        return label.substring(label.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }
}
