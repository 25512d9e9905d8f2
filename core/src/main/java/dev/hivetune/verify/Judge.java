package dev.hivetune.verify;

import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.program.RowOrder;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.result.Difference;
import dev.hivetune.verify.result.Outcome;
import dev.hivetune.verify.table.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Decides whether one database is evidence, and remembers why some were not. */
final class Judge {
    /** Shuffles beyond the three orders that {@link RowOrder} forces. */
    private static final int SHUFFLES = 6;

    record Trial(Outcome original, Outcome rewrite) {
        Optional<Difference> difference() {
            return original.differenceTo(rewrite);
        }

        boolean hasRows() {
            return original.hasRows() || rewrite.hasRows();
        }
    }

    private final Program original;
    private final Program rewrite;
    private List<String> renamed = List.of();
    private Optional<Unverifiable> originalFails = Optional.empty();
    private Optional<Unverifiable> onlyOneFails = Optional.empty();
    private Optional<Unverifiable> originalDependsOnOrder = Optional.empty();
    private Optional<Unverifiable> unexplained = Optional.empty();

    Judge(Program original, Program rewrite) {
        this.original = original;
        this.rewrite = rewrite;
    }

    /** Empty if a script fails. Whether a failing expression is reached at all is up to Hive's optimizer. */
    Optional<Trial> run(Database database) {
        Outcome first;
        try {
            first = original.run(database, RowOrder.AS_STORED);
        } catch (Unverifiable failure) {
            originalFails = originalFails.or(() -> Optional.of(failure));
            return Optional.empty();
        }
        try {
            Outcome second = rewrite.run(database, RowOrder.AS_STORED);
            renamed = first.renamedIn(second);
            return Optional.of(new Trial(first, second));
        } catch (Unverifiable failure) {
            onlyOneFails = onlyOneFails.or(() -> Optional.of(failure));
            return Optional.empty();
        }
    }

    boolean differsAsStored(Database database) {
        return run(database)
                .flatMap(Trial::difference)
                .filter(Difference::inRows)
                .isPresent();
    }

    Optional<Difference> differenceInAnyOrder(Database database) {
        return run(database)
                .filter(trial ->
                        trial.difference().filter(Difference::inRows).isPresent() && holdsInAnyOrder(database, trial))
                .flatMap(Trial::difference);
    }

    /** A difference counts if the original has one answer, and the rewrite gives that answer in no order of rows. */
    boolean holdsInAnyOrder(Database database, Trial trial) {
        List<Outcome> originals = outcomes(original, database, trial.original());
        List<Outcome> rewrites = outcomes(rewrite, database, trial.rewrite());
        boolean everAgree =
                originals.stream().anyMatch(first -> rewrites.stream().anyMatch(first::hasRowsOf));
        if (isUnsteady(originals)) {
            originalDependsOnOrder = original.orderHazard();
            unexplained = everAgree ? unexplained : original.orderHazard();
            return false;
        }
        if (everAgree && isUnsteady(rewrites)) {
            unexplained = rewrite.orderHazard();
            return false;
        }
        return true;
    }

    /** For a database on which the two agreed, perhaps by luck. */
    void lookForOrderDependence(Database database, Trial trial) {
        if (unexplained.isPresent() || originalDependsOnOrder.isPresent()) {
            return;
        }
        if (isUnsteady(outcomes(original, database, trial.original()))) {
            originalDependsOnOrder = original.orderHazard();
        } else if (isUnsteady(outcomes(rewrite, database, trial.rewrite()))) {
            unexplained = rewrite.orderHazard();
        }
    }

    /** Why finding no difference does not mean much, if it does not. */
    Optional<Unverifiable> doubt(boolean acceptsRowOrder, boolean neverYielded) {
        return onlyOneFails
                .or(() -> neverYielded ? originalFails : Optional.empty())
                .or(() -> unexplained)
                .or(() -> acceptsRowOrder ? Optional.empty() : originalDependsOnOrder);
    }

    List<String> renamedColumns() {
        return renamed;
    }

    private static boolean isUnsteady(List<Outcome> outcomes) {
        return !outcomes.stream().allMatch(outcomes.get(0)::hasRowsOf);
    }

    private static List<Outcome> outcomes(Program program, Database database, Outcome asStored) {
        List<Outcome> outcomes = new ArrayList<>(List.of(asStored));
        if (program.orderHazard().isPresent()) {
            outcomes.add(program.run(database, RowOrder.ASCENDING));
            outcomes.add(program.run(database, RowOrder.DESCENDING));
            IntStream.range(0, SHUFFLES)
                    .mapToObj(seed -> database.shuffled(new Random(seed)).contents())
                    .distinct()
                    .forEach(shuffled ->
                            outcomes.add(program.run(new Database(database.tables(), shuffled), RowOrder.AS_STORED)));
        }
        return outcomes;
    }
}
