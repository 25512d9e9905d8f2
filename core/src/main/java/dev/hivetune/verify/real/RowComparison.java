package dev.hivetune.verify.real;

import dev.hivetune.engine.Result;
import dev.hivetune.engine.ResultColumn;
import dev.hivetune.hive.HiveType;
import dev.hivetune.sandbox.CannotRun;
import dev.hivetune.sandbox.OutOfTime;
import dev.hivetune.sandbox.RowSet;
import dev.hivetune.sandbox.Sandbox;
import dev.hivetune.sandbox.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Compares rows as multisets on the engine. Only counts, sums and a few examples come back. */
public final class RowComparison {
    private static final int EXAMPLES = 10;

    private final Sandbox sandbox;
    private final State state;
    private final Map<String, RowsFingerprint> fingerprints = new HashMap<>();

    /** The queries run with the settings of {@code state}, such as its queue. */
    public RowComparison(Sandbox sandbox, State state) {
        this.sandbox = sandbox;
        this.state = state;
    }

    public Agreement compare(RowSet first, RowSet second) {
        return compare(first, second, pairing -> Optional.empty());
    }

    /** Finding the examples sorts both sides. If that fails or takes too long, the difference stands without them. */
    public Agreement compareWithExamples(RowSet first, RowSet second) {
        return compare(first, second, this::examples);
    }

    private Agreement compare(RowSet first, RowSet second, Function<Pairing, Optional<Agreement.Examples>> examples) {
        RowSet one = fitted(first, second);
        RowSet other = fitted(second, first);
        if (!lowered(one).equals(lowered(other))) {
            return new Agreement.OtherColumns(first.types(), second.types());
        }
        try {
            List<Facet> facets = Facet.of(one.types());
            long rows = fingerprint(one, facets.get(0)).rows();
            for (Facet facet : facets) {
                Pairing pairing = new Pairing(one, other, facet);
                if (!agree(pairing)) {
                    return new Agreement.OtherRows(
                            rows, fingerprint(other, facets.get(0)).rows(), examples.apply(pairing));
                }
            }
            return new Agreement.Same(rows);
        } catch (CannotRun e) {
            return new Agreement.Undecided("when the rows were compared, " + e.reason());
        }
    }

    /** The costly pairing runs only where nothing but floating-point numbers differs. */
    private boolean agree(Pairing pairing) {
        RowsFingerprint one = fingerprint(pairing.first(), pairing.facet());
        RowsFingerprint other = fingerprint(pairing.second(), pairing.facet());
        return one.equals(other)
                || (one.mayEqual(other)
                        && sandbox.query(state, pairing.anyUnpaired()).rows().isEmpty());
    }

    private RowsFingerprint fingerprint(RowSet rows, Facet facet) {
        return fingerprints.computeIfAbsent(
                RowsFingerprint.query(rows, facet), query -> RowsFingerprint.of(sandbox.query(state, query)));
    }

    private Optional<Agreement.Examples> examples(Pairing pairing) {
        try {
            Result found = sandbox.query(state, pairing.examples(EXAMPLES));
            return Optional.of(
                    new Agreement.Examples(side(found, "1", pairing.first()), side(found, "2", pairing.second())));
        } catch (CannotRun | OutOfTime e) {
            return Optional.empty();
        }
    }

    private static Result side(Result found, String side, RowSet shape) {
        int size = shape.labels().size();
        return new Result(
                IntStream.range(0, size)
                        .mapToObj(i -> new ResultColumn(
                                shape.labels().get(i), shape.types().get(i).toString()))
                        .toList(),
                found.rows().stream()
                        .filter(row -> side.equals(row.get(0)))
                        .map(row -> row.subList(1, 1 + size))
                        .distinct()
                        .toList());
    }

    /** A bare NULL fits any type, so it takes that of the other side. */
    private static RowSet fitted(RowSet rows, RowSet other) {
        if (rows.types().size() != other.types().size() || !rows.types().contains(HiveType.VOID)) {
            return rows;
        }
        List<HiveType> types = new ArrayList<>(rows.types());
        List<String> items = new ArrayList<>(RowSet.columns(types.size()));
        for (int i = 0; i < types.size(); i++) {
            HiveType wanted = other.types().get(i);
            if (types.get(i).equals(HiveType.VOID) && !wanted.equals(HiveType.VOID) && !wanted.isComplex()) {
                types.set(i, wanted);
                items.set(i, "CAST(NULL AS " + wanted + ") AS " + items.get(i));
            }
        }
        return new RowSet(
                "SELECT " + String.join(", ", items) + " FROM (" + rows.query() + ") untyped", rows.labels(), types);
    }

    private static List<HiveType> lowered(RowSet rows) {
        return rows.types().stream().map(HiveType::inLowerCase).toList();
    }
}
