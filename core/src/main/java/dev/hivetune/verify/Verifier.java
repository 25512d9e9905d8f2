package dev.hivetune.verify;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.Term;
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
    private @Nullable MemoryTables engine;

    public Verdict verify(Source first, Source second, Schema schema, SearchOptions options) {
        MemoryTables memory = engine();
        Sides sides = Sides.read(first, second, schema.catalog().settings());
        List<String> notes = new ArrayList<>(sides.notes());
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
        } catch (Unverifiable e) {
            return new Verdict.Undecided(e.position(), String.valueOf(e.getMessage()), List.copyOf(notes));
        } finally {
            memory.clear();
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
