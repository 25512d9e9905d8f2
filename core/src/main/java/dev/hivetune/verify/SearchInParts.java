package dev.hivetune.verify;

import dev.hivetune.verify.program.MemoryTables;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.script.DifferingStatements;
import dev.hivetune.verify.script.Prelude;
import dev.hivetune.verify.script.ScriptAlignment;
import dev.hivetune.verify.script.Sides;
import dev.hivetune.verify.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Compares long scripts only where their text differs, each part with any rows in its tables. If every part leaves the
 * same behind, so do the scripts. A part that differs refutes nothing: the statements before it may never yield such rows.
 */
record SearchInParts(Sides sides, Schema schema, SearchOptions options) {
    /** Shorter scripts are run whole, which can also refute them. */
    private static final int MANY_STATEMENTS = 100;

    private static final int MANY_CHARACTERS = 1_000_000;

    /** One statement has no parts. */
    boolean isWorthIt() {
        int statements = sides.first().size();
        return statements > MANY_STATEMENTS || (statements > 1 && sides.first().length() > MANY_CHARACTERS);
    }

    /** Throws {@link Unverifiable} at the first part that is not seen to agree. */
    Verdict.NoDifferenceFound run(MemoryTables memory, Deadline deadline, Set<String> notes) {
        List<DifferingStatements> parts = parts();
        if (parts.size() == 1 && parts.get(0).first().size() == sides.first().size()) {
            throw new Unverifiable(parts.get(0).position(), "the part in which they differ is all of the first script");
        }
        Prelude prelude = new Prelude(sides.first(), schema.catalog());
        List<Verdict.NoDifferenceFound> passes = new ArrayList<>();
        for (DifferingStatements part : parts) {
            prelude.advanceTo(part);
            Comparison comparison =
                    new Comparison(part.first(), part.second(), prelude.schema(), prelude.context(), sides.values());
            passes.add(agreement(part, comparison.search(memory, options.sharedAmong(parts.size()), deadline, notes)));
        }
        notes.add(
                parts.isEmpty()
                        ? "the scripts have the same statements, so none was run"
                        : "the scripts are long, so only the " + (parts.size() == 1 ? "part" : parts.size() + " parts")
                                + " in which they differ ran, on any rows");
        return new Verdict.NoDifferenceFound(
                passes.stream().mapToInt(Verdict.NoDifferenceFound::databases).sum(),
                passes.stream()
                        .map(Verdict.NoDifferenceFound::coverage)
                        .reduce(Verdict.Coverage.NONE, Verdict.Coverage::plus),
                List.of(),
                List.copyOf(notes));
    }

    private List<DifferingStatements> parts() {
        int most = Math.max(1, options.databases() / Search.FIRST_GLANCE);
        List<DifferingStatements> parts =
                ScriptAlignment.parts(sides.first(), sides.second(), schema.catalog(), most + 1);
        if (parts.size() > most) {
            throw new Unverifiable(
                    parts.get(most).position(),
                    "the scripts differ in more than " + most + " parts, which takes a longer --budget");
        }
        return parts;
    }

    /** Later statements read columns by name, so here another name is a difference. */
    private static Verdict.NoDifferenceFound agreement(DifferingStatements part, Verdict verdict) {
        if (verdict instanceof Verdict.NoDifferenceFound same && same.renamed().isEmpty()) {
            return same;
        }
        throw new Unverifiable(
                part.position(),
                "taken alone, the statements from here "
                        + (verdict instanceof Verdict.Different ? "give another answer" : "name a column differently")
                        + " in the other script");
    }
}
