package dev.hivetune.report.html;

import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.optimize.Coverage;
import dev.hivetune.report.Ranking;
import dev.hivetune.report.Words;
import dev.hivetune.report.secrets.Secrets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A whole report.
 *
 * @param ranked the files with something to show, the largest gain first
 * @param quiet the others
 */
record Page(
        ReportedCommand command,
        List<FileSection> ranked,
        List<FileSection> quiet,
        List<String> failures,
        Coverage coverage,
        Ranking jobs,
        Optional<WarehouseLineage> lineage) {
    /** A gain without an estimate cannot be compared with one that has one, so the number of changes comes second. */
    private static final Comparator<FileSection> BY_GAIN = Comparator.comparingDouble(FileSection::saving)
            .thenComparingInt(file -> file.changes().size())
            .thenComparingInt(file -> file.unchanged(UnchangedItem.Kind.ERROR).size())
            .thenComparingInt(
                    file -> file.unchanged(UnchangedItem.Kind.SUGGESTION).size())
            .reversed();

    /** See {@link FileSection#weight}. */
    private static final int MOST_WEIGHT = 10_000;

    static Page of(
            ReportedCommand command,
            List<FileSection> files,
            List<String> failures,
            Coverage coverage,
            Ranking jobs,
            Optional<WarehouseLineage> lineage) {
        return new Page(
                command,
                files.stream().filter(file -> !file.isQuiet()).sorted(BY_GAIN).toList(),
                files.stream().filter(FileSection::isQuiet).toList(),
                List.copyOf(failures),
                coverage,
                jobs,
                lineage);
    }

    /** Gives the anchor of a file's row, if the file has one. */
    Function<String, Optional<String>> anchors() {
        Map<String, String> anchors = new HashMap<>();
        ranked.forEach(file -> anchors.putIfAbsent(file.name(), file.id()));
        return file -> Optional.ofNullable(anchors.get(Secrets.printable(file)));
    }

    Optional<LineageSection> graph() {
        return lineage.flatMap(found -> LineageSection.of(found, anchors()));
    }

    /** How many of the ranked files have room for more than their row. */
    int detailedCount() {
        int count = 0;
        for (int weight = 0; count < ranked.size() && weight < MOST_WEIGHT; count++) {
            weight += ranked.get(count).weight();
        }
        return count;
    }

    int fileCount() {
        return ranked.size() + quiet.size();
    }

    boolean isOfOneFile() {
        return fileCount() == 1;
    }

    String subject() {
        String files =
                isOfOneFile() ? (ranked.isEmpty() ? quiet : ranked).get(0).name() : Words.count(fileCount(), "file");
        return failures.isEmpty() ? files : files + ", and " + Words.count(failures.size(), "failure");
    }

    List<ChangeCard> changes() {
        return all(FileSection::changes);
    }

    List<TrialCard> trials() {
        return all(FileSection::trials);
    }

    List<UnchangedItem> unchanged(UnchangedItem.Kind kind) {
        return all(file -> file.unchanged(kind));
    }

    private <T> List<T> all(Function<FileSection, List<T>> parts) {
        return ranked.stream().map(parts).flatMap(List::stream).toList();
    }
}
