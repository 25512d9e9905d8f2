package dev.hivetune.verify;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveLocale;
import dev.hivetune.hive.Term;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.verify.program.Context;
import dev.hivetune.verify.program.MemoryTables;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.script.Sides;
import dev.hivetune.verify.table.Schema;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Compares scripts on tables in memory. It runs none of the user's code and touches no file. One thread may use it at a
 * time; the engine starts on first use.
 */
public final class Verifier implements AutoCloseable {
    private @Nullable MemoryTables engine;

    public Verdict verify(Source first, Source second, Schema schema, SearchOptions options) {
        HiveLocale locale = HiveLocale.hold();
        Set<String> notes = new LinkedHashSet<>();
        try (locale) {
            return DeepStack.call(() -> compare(first, second, schema, options, notes));
        } catch (Unverifiable e) {
            return new Verdict.Undecided(e.position(), e.reason(), List.copyOf(notes));
        } catch (OutOfMemoryError e) {
            return new Verdict.Undecided(
                    first.position(0),
                    "Java's memory does not hold these scripts; its option -Xmx gives it more",
                    List.copyOf(notes));
        }
    }

    private Verdict compare(Source first, Source second, Schema schema, SearchOptions options, Set<String> notes) {
        Sides sides = Sides.read(first, second, schema.catalog().settings());
        sides.note().ifPresent(notes::add);
        Verdict verdict = search(sides, schema, options, notes);
        if (verdict instanceof Verdict.NoDifferenceFound && sides.oneSided().isPresent()) {
            throw sides.oneSided().get();
        }
        return verdict;
    }

    private Verdict search(Sides sides, Schema schema, SearchOptions options, Set<String> notes) {
        MemoryTables memory = engine();
        Deadline deadline = Deadline.after(options.budget());
        Comparison whole = new Comparison(sides.first(), sides.second(), schema, Context.WHOLE_SCRIPT, sides.values());
        SearchInParts inParts = new SearchInParts(sides, schema, options);
        if (inParts.isWorthIt()) {
            try {
                return inParts.run(memory, deadline, new LinkedHashSet<>(notes));
            } catch (Unverifiable unsettled) {
                Optional<String> excess = whole.excess();
                if (excess.isPresent()) {
                    throw new Unverifiable(unsettled.position(), unsettled.reason() + "; " + excess.get());
                }
                notes.add(
                        "the scripts were taken whole, because at " + unsettled.position() + " " + unsettled.reason());
            }
        }
        return whole.search(memory, options, deadline, notes);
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
