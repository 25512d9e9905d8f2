package dev.hivetune.verify;

import dev.hivetune.plan.typed.Divergences;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.verify.program.Context;
import dev.hivetune.verify.program.MemoryTables;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.program.ProgramCompiler;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.script.Statements;
import dev.hivetune.verify.table.Inputs;
import dev.hivetune.verify.table.Schema;
import dev.hivetune.verify.table.SchemaInference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Two runs of statements that start from the same tables: whole scripts, or a part of each.
 *
 * @param values those that were made up for placeholders
 */
record Comparison(Statements first, Statements second, Schema schema, Context context, Map<String, String> values) {
    /** The search holds both scripts, a plan of each of their queries, and what each has yielded. */
    static final int MOST_STATEMENTS = 20_000;

    /** Of Java's heap, for the trees, plans and rows of the densest script: one long VALUES. */
    private static final long BYTES_FOR_A_CHARACTER = 50;

    /** Why they cannot be run, if that is so. A heap that is nearly full would take minutes to give up. */
    Optional<String> excess() {
        if (Math.max(first.size(), second.size()) > MOST_STATEMENTS) {
            return Optional.of(
                    "a script of over " + MOST_STATEMENTS + " statements is too long to run whole; split it");
        }
        long needed = BYTES_FOR_A_CHARACTER * ((long) first.length() + second.length());
        return needed > Runtime.getRuntime().maxMemory()
                ? Optional.of("running the scripts whole takes more memory than Java has; give it more, as with"
                        + " HIVETUNE_OPTS=-Xmx" + ((needed >> 30) + 2) + "g, and a long --budget")
                : Optional.empty();
    }

    /** Adds to the notes. Throws {@link Unverifiable} rather than return Undecided. */
    Verdict search(MemoryTables memory, SearchOptions options, Deadline deadline, Set<String> notes) {
        excess().ifPresent(cause -> {
            throw new Unverifiable(first.start(), cause);
        });
        if (options.allows(SearchOptions.Allowance.HIVE_VALUES)
                || schema.catalog().settings().target().dialect().hasHiveExpressions()) {
            return search(memory, options, deadline, notes, Optional.empty(), (original, rewrite) -> options);
        }
        return new SparkSearch(
                        (guess, planned) -> search(memory, options, deadline, notes, Optional.of(guess), planned),
                        options)
                .run();
    }

    /** {@code planned} is shown the two programs, and says how to search. */
    private Verdict search(
            MemoryTables memory,
            SearchOptions options,
            Deadline deadline,
            Set<String> notes,
            Optional<Divergences.Guess> guess,
            BiFunction<Program, Program, SearchOptions> planned) {
        try {
            List<Script> scripts = Stream.of(first.parse(), second.parse())
                    .map(schema.catalog().settings().target()::read)
                    .toList();
            Inputs inputs = new Inputs(schema, SchemaInference.infer(scripts, schema, options.typing()));
            List<Program> programs = memory.within(
                    deadline.timeLeftWithGrace(),
                    () -> scripts.stream()
                            .map(script -> ProgramCompiler.compile(script, context, inputs, memory, guess))
                            .toList());

            Program original = programs.get(0);
            Program rewrite = programs.get(1);
            original.requireComparableWith(rewrite);
            inputs.inferenceNote().ifPresent(notes::add);
            CounterexampleScript counterexample = new CounterexampleScript(
                    original, rewrite, schema.catalog().settings().target(), values);
            return new Search(
                            original,
                            rewrite,
                            inputs.tables(),
                            counterexample,
                            planned.apply(original, rewrite),
                            deadline,
                            List.copyOf(notes))
                    .run(memory);
        } catch (CancellationException late) {
            throw new Unverifiable(
                    first.start(), "the time budget ran out while the scripts were planned; give a longer --budget");
        } finally {
            memory.clear();
        }
    }
}
