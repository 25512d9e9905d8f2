package dev.hivetune.sharing;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.lineage.LineageGraph;
import dev.hivetune.lineage.LineageNode;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Position;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns repeated pieces of work into plans, the largest pieces first, so that no two plans count the same work. */
public final class SharingPlanner {
    private static final int NAME_DIGITS = 6;
    private static final int LONGEST_STEM = 60;

    /** A piece that is repeated, and why it has no plan. */
    public record Unshared(String noun, List<Position> places, String reason) {}

    /**
     * What a run has to say.
     *
     * @param plans verified, the largest saving first. Those that statistics measure come before the guesses.
     * @param unlisted how many more would pay, and were not verified
     */
    public record Proposals(List<SharingPlan> plans, int unlisted, List<Unshared> unshared) {}

    private final LineageGraph tables;
    private final Map<LineageNode, List<Position>> writers;
    private final Map<String, List<WorkPlace>> taken = new HashMap<>();
    private final Map<Set<String>, Unshared> unshared = new LinkedHashMap<>();

    private SharingPlanner(WarehouseLineage lineage) {
        this.tables = lineage.ofTables();
        this.writers = lineage.writers();
    }

    /** Verifying takes seconds a plan, so only the {@code most} that save most are tried. */
    public static Proposals propose(WorkCollector work, WarehouseLineage lineage, int most, Consumer<String> progress) {
        return DeepStack.call(() -> new SharingPlanner(lineage).propose(work.repeated(), most, progress));
    }

    private Proposals propose(Map<String, List<WorkPlace>> repeated, int most, Consumer<String> progress) {
        List<Map.Entry<String, List<WorkPlace>>> largestFirst = new ArrayList<>(repeated.entrySet());
        largestFirst.sort(
                Comparator.comparingInt(piece -> -piece.getValue().get(0).length()));
        List<SharingPlan> paying = new ArrayList<>();
        largestFirst.forEach(piece -> plan(piece.getKey(), piece.getValue()).ifPresent(paying::add));
        paying.sort(Comparator.comparing(SharingPlan::isMeasured)
                .thenComparingDouble(SharingPlan::saving)
                .reversed());
        List<SharingPlan> verified = new ArrayList<>();
        List<SharingPlan> best = paying.subList(0, Math.min(most, paying.size()));
        try (Verifier verifier = new Verifier()) {
            for (int i = 0; i < best.size(); i++) {
                SharingPlan plan = best.get(i);
                progress.accept("Verifying plan " + (i + 1) + " of " + best.size());
                verificationFailure(plan, verifier)
                        .ifPresentOrElse(doubt -> addUnshared(plan.readers(), doubt), () -> verified.add(plan));
            }
        }
        return new Proposals(List.copyOf(verified), paying.size() - best.size(), List.copyOf(unshared.values()));
    }

    private Optional<SharingPlan> plan(String signature, List<WorkPlace> all) {
        List<WorkPlace> places =
                ofDistinctJobs(all.stream().filter(this::isFree).toList());
        if (!spansFiles(places.stream())) {
            return Optional.empty();
        }
        List<PlannedReader> candidates = readersAt(places, signature);
        SharedTable table = candidates.get(0).table();
        Set<String> earlier = filesBefore(table.inputs());
        Optional<String> refusal = Optional.of("one column is a NULL without a type, which a table cannot store")
                .filter(reason -> !table.canBeStored());
        List<WorkPlace> able = new ArrayList<>();
        for (PlannedReader reader : candidates) {
            Optional<String> obstacle = earlier.contains(reader.place().file())
                    ? Optional.of(reader.place().file() + " must run before the inputs are ready")
                    : reader.obstacle();
            if (obstacle.isEmpty() && table.canBeStored()) {
                able.add(reader.place());
            }
            refusal = refusal.isPresent() ? refusal : obstacle;
        }
        if (!spansFiles(able.stream())) {
            addUnshared(candidates, refusal.orElseThrow());
            return Optional.empty();
        }
        List<PlannedReader> readers = able.size() == places.size() ? candidates : readersAt(able, signature);
        SharingPlan plan = new SharingPlan(
                readers, writersOf(readers.get(0).table().inputs().stream().map(LineageNode::of)));
        if (!plan.pays()) {
            addUnshared(readers, "writing and reading a table would cost about what it saves");
            return Optional.empty();
        }
        able.forEach(this::take);
        return Optional.of(plan);
    }

    private static List<PlannedReader> readersAt(List<WorkPlace> places, String signature) {
        List<SharedWork> pieces = places.stream().map(WorkPlace::reread).toList();
        SharedTable table = pieces.get(0).tableFor(pieces, nameFor(pieces.get(0), signature));
        return IntStream.range(0, places.size())
                .mapToObj(i -> new PlannedReader(places.get(i), pieces.get(i), table))
                .toList();
    }

    /** In the database that the first reader writes to, since it has the right to. The digits avoid the user's own names. */
    private static TableName nameFor(SharedWork first, String signature) {
        String stem = SharedTable.scannedBy(List.of(first.query())).stream()
                .map(table -> table.name().replaceAll("\\W", "_"))
                .findFirst()
                .orElse("rows");
        String database = first.statement().writes().stream()
                .map(TableName::database)
                .filter(name -> !Placeholders.occurIn(name))
                .sorted()
                .findFirst()
                .orElse(first.statement().catalog().database());
        return new TableName(
                database,
                "shared_" + stem.substring(0, Math.min(stem.length(), LONGEST_STEM)) + "_"
                        + signature.substring(0, NAME_DIGITS));
    }

    /** A repository often keeps a job both as a file of SQL and inside a shell script, and only one of them runs. */
    private static List<WorkPlace> ofDistinctJobs(List<WorkPlace> places) {
        Map<String, String> fileByDestination = new HashMap<>();
        Set<Position> seen = new HashSet<>();
        return places.stream()
                .filter(place -> fileByDestination
                        .computeIfAbsent(place.destination(), first -> place.file())
                        .equals(place.file()))
                .filter(place -> seen.add(place.position()))
                .toList();
    }

    private static boolean spansFiles(Stream<WorkPlace> places) {
        return places.map(WorkPlace::file).distinct().count() > 1;
    }

    /** Those that write the inputs, or anything that the inputs are made from. */
    private Set<String> filesBefore(Set<TableName> inputs) {
        Stream<LineageNode> upstream = inputs.stream()
                .map(LineageNode::of)
                .flatMap(input -> Stream.concat(
                        Stream.of(input),
                        tables.follow(input, LineageGraph.Direction.UPSTREAM).stream()
                                .map(reached -> reached.edge().from())));
        return writersOf(upstream).stream().map(Position::file).collect(toSet());
    }

    private List<Position> writersOf(Stream<LineageNode> written) {
        return written.distinct()
                .flatMap(table -> writers.getOrDefault(table, List.of()).stream())
                .toList();
    }

    private static Optional<String> verificationFailure(SharingPlan plan, Verifier verifier) {
        Set<PlannedReader.VerifierInput> asked = new HashSet<>();
        for (PlannedReader reader : plan.readers().stream()
                .filter(next -> asked.add(next.verifierInput()))
                .toList()) {
            Verdict verdict = reader.verify(verifier);
            if (verdict instanceof Verdict.Undecided undecided) {
                return Optional.of("the plan could not be verified: " + undecided.cause());
            } else if (!(verdict instanceof Verdict.NoDifferenceFound same
                    && (same.renamed().isEmpty() || reader.work().isInserted()))) {
                return Optional.of(
                        "the plan gave another answer for " + reader.place().file());
            }
        }
        return Optional.empty();
    }

    /** The same files are listed once, for their largest piece, which mostly holds the others. */
    private void addUnshared(List<PlannedReader> readers, String reason) {
        List<Position> places =
                readers.stream().map(reader -> reader.place().position()).toList();
        unshared.putIfAbsent(
                places.stream().map(Position::file).collect(toSet()),
                new Unshared(readers.get(0).work().noun(), places, reason));
    }

    private boolean isFree(WorkPlace place) {
        return taken.getOrDefault(place.file(), List.of()).stream()
                .noneMatch(other -> other.covers(place) || place.covers(other));
    }

    private void take(WorkPlace place) {
        taken.computeIfAbsent(place.file(), first -> new ArrayList<>()).add(place);
    }
}
