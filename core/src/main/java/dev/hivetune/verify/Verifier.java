package dev.hivetune.verify;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveLocale;
import dev.hivetune.hive.Term;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.verify.program.MemoryTables;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.program.ProgramCompiler;
import dev.hivetune.verify.program.Sides;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.table.Inputs;
import dev.hivetune.verify.table.Schema;
import dev.hivetune.verify.table.SchemaInference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Compares scripts on tables in memory. It runs none of the user's code and touches no file. One thread may use it at a
 * time; the engine starts on first use.
 */
public final class Verifier implements AutoCloseable {
    /** The search holds both scripts, a plan of each of their queries, and what each has yielded. */
    static final int MOST_STATEMENTS = 20_000;

    /** Of Java's heap, for the trees, plans and rows of the densest script: one long VALUES. */
    private static final long BYTES_FOR_A_CHARACTER = 50;

    private @Nullable MemoryTables engine;

    public Verdict verify(Source first, Source second, Schema schema, SearchOptions options) {
        HiveLocale locale = HiveLocale.hold();
        List<String> notes = new ArrayList<>();
        try (locale) {
            return DeepStack.call(() -> compare(first, second, schema, options, notes));
        } catch (Unverifiable e) {
            return new Verdict.Undecided(e.position(), String.valueOf(e.getMessage()), List.copyOf(notes));
        } catch (OutOfMemoryError e) {
            return new Verdict.Undecided(
                    first.position(0),
                    "Java's memory does not hold these scripts; its option -Xmx gives it more",
                    List.copyOf(notes));
        }
    }

    private Verdict compare(Source first, Source second, Schema schema, SearchOptions options, List<String> notes) {
        requireRoom(first, second);
        Sides sides = Sides.read(first, second, schema.catalog().settings());
        sides.requireAtMost(MOST_STATEMENTS);
        notes.addAll(sides.notes());
        MemoryTables memory = engine();
        try {
            Inputs inputs = new Inputs(schema, SchemaInference.infer(sides.scripts(), schema, options.typing()));
            Program original = ProgramCompiler.compile(sides.first(), inputs, memory);
            Program rewrite = ProgramCompiler.compile(sides.second(), inputs, memory);
            inputs.inferenceNote().ifPresent(notes::add);
            Verdict verdict = new Search(
                            original, rewrite, inputs.tables(), schema.catalog().settings(), options, notes)
                    .run(memory);
            if (verdict instanceof Verdict.NoDifferenceFound) {
                sides.requireSameText();
            }
            return verdict;
        } finally {
            memory.clear();
        }
    }

    /** A heap that is nearly full takes minutes to give up. */
    private static void requireRoom(Source first, Source second) {
        long needed = BYTES_FOR_A_CHARACTER
                * ((long) first.text().length() + second.text().length());
        if (needed > Runtime.getRuntime().maxMemory()) {
            throw new Unverifiable(
                    first.position(0),
                    "verifying scripts of this size takes more memory than Java has; give it -Xmx"
                            + ((needed >> 30) + 2) + "g, or compare them in parts");
        }
    }

    private MemoryTables engine() {
        if (engine == null) {
            // Each takes a good part of a second, and neither needs the other.
            CompletableFuture<MemoryTables> opening = CompletableFuture.supplyAsync(MemoryTables::new);
            HiveFunctions.builtIn().call("not", Term.Constant.of(true));
            engine = opening.join();
        }
        return engine;
    }

    @Override
    public void close() {
        if (engine != null) {
            engine.close();
            engine = null;
        }
    }
}
