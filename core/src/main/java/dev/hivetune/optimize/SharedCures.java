package dev.hivetune.optimize;

import static java.util.stream.Collectors.joining;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.DottedNames;
import dev.hivetune.rules.compile.CompileError;
import dev.hivetune.rules.partition.DynamicPartition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes one finding of those that one cure mends. One SET at the top of a file mends all that ask for it. What a cluster's
 * configuration or version decides is told once for all files. Any thread may call it.
 */
public final class SharedCures {
    private static final Pattern SET = Pattern.compile("\\bSET hive\\.[\\w.]+=[\\w-]+");
    private static final int LISTED_PLACES = 3;

    /** By a phrase of the message, what mends it in every file. */
    private static final Map<String, String> FOR_ALL_FILES = Map.of(
            DynamicPartition.STRICT_MODE,
            "--hiveconf " + HiveSetting.DYNAMIC_PARTITION_MODE + "=nonstrict",
            CompileError.POSITION_AS_CONSTANT,
            "--hiveconf " + HiveSetting.GROUP_BY_POSITION + "=true",
            DottedNames.REFUSAL,
            "--target");

    private final boolean hasSeveralFiles;
    private final Queue<Diagnostic> heldBack = new ConcurrentLinkedQueue<>();

    public SharedCures(boolean hasSeveralFiles) {
        this.hasSeveralFiles = hasSeveralFiles;
    }

    /** A file's findings, without those that are left for {@link #betweenFiles}. */
    public List<Diagnostic> inFile(List<Diagnostic> found) {
        Map<Boolean, List<Diagnostic>> parts = found.stream()
                .collect(Collectors.partitioningBy(
                        diagnostic -> hasSeveralFiles && phraseIn(diagnostic).isPresent()));
        heldBack.addAll(parts.getOrDefault(true, List.of()));
        return folded(parts.getOrDefault(false, List.of()));
    }

    public List<Diagnostic> betweenFiles() {
        return folded(heldBack.stream()
                .sorted(Comparator.comparing((Diagnostic held) -> held.source().name())
                        .thenComparingInt(Diagnostic::offset))
                .toList());
    }

    private static List<Diagnostic> folded(List<Diagnostic> found) {
        Map<String, List<Diagnostic>> byCure = new HashMap<>();
        List<List<Diagnostic>> groups = new ArrayList<>();
        for (Diagnostic diagnostic : found) {
            List<Diagnostic> group = cureOf(diagnostic)
                    .map(cure -> byCure.computeIfAbsent(diagnostic.rule() + cure, first -> new ArrayList<>()))
                    .orElseGet(ArrayList::new);
            if (group.isEmpty()) {
                groups.add(group);
            }
            group.add(diagnostic);
        }
        return groups.stream().map(SharedCures::asOne).toList();
    }

    private static Optional<String> cureOf(Diagnostic diagnostic) {
        return phraseIn(diagnostic)
                .or(() -> SET.matcher(diagnostic.message())
                        .results()
                        .map(MatchResult::group)
                        .reduce(String::concat));
    }

    /** With nothing after it but the advice, since a finding that also asks for another setting has another cure. */
    private static Optional<String> phraseIn(Diagnostic diagnostic) {
        return FOR_ALL_FILES.keySet().stream()
                .filter(phrase -> diagnostic.message().contains(phrase + ";"))
                .findFirst();
    }

    private static Diagnostic asOne(List<Diagnostic> group) {
        Diagnostic first = group.get(0);
        if (group.size() == 1) {
            return first;
        }
        long files = group.stream()
                .map(diagnostic -> diagnostic.source().name())
                .distinct()
                .count();
        int others = group.size() - 1;
        String places = group.stream()
                .skip(1)
                .limit(LISTED_PLACES)
                .map(other -> (files > 1 ? other.source().name() + ":" : "line ")
                        + other.position().line())
                .collect(joining(", ", " (", others > LISTED_PLACES ? ", …)" : ")"));
        String more = ". The same holds in " + others + (others == 1 ? " more place" : " more places") + places
                + phraseIn(first)
                        .map(FOR_ALL_FILES::get)
                        .map(option -> ". If your cluster takes it, say so with " + option)
                        .orElse("");
        return new Diagnostic(
                first.source(), first.span(), first.rule(), first.severity(), first.message() + more, first.cure());
    }
}
