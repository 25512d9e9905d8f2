package dev.hivetune.engine.statistics;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.hivetune.catalog.statistics.TableStatistics;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files of a transactional table or of one of its partitions. Each write adds a base or a delta, and those that it
 * replaces stay until the cleaner runs. The names do not tell which writes were aborted.
 *
 * @param files the bytes of each, by its path from the table's or partition's folder
 */
public record AcidLayout(Map<String, Long> files) {
    private static final Pattern FOLDER = Pattern.compile("(?:base|(?:delete_)?delta_(?<first>\\d{1,18}))"
            + "_(?<last>-\\d+|\\d{1,18})(?<statement>_\\d+)?(?:_v(?<visibility>\\d{1,18}))?/");
    private static final Pattern HIDDEN = Pattern.compile("(^|/)[._]");

    /**
     * A base or a delta, which holds the writes from {@code first} to {@code last}.
     *
     * @param visibility orders the compactions of the same writes
     */
    private record Folder(boolean isBase, long first, long last, boolean isOneStatement, long visibility) {
        static Optional<Folder> holding(String file) {
            Matcher name = FOLDER.matcher(file);
            return name.lookingAt()
                    ? Optional.of(new Folder(
                            name.group("first") == null,
                            number(name, "first"),
                            number(name, "last"),
                            name.group("statement") != null,
                            number(name, "visibility")))
                    : Optional.empty();
        }

        boolean replaces(Folder other) {
            if (first > other.first || last < other.last || (other.isBase && !isBase)) {
                return false;
            }
            boolean holdsMore = first < other.first || last > other.last || isBase != other.isBase;
            return holdsMore || other.isOneStatement || visibility > other.visibility;
        }

        /** Hive 2 gives the lowest long to a base that holds only files from before the first write. */
        private static long number(Matcher name, String part) {
            String digits = name.group(part);
            return digits == null || digits.startsWith("-") ? 0 : Long.parseLong(digits);
        }
    }

    /** Those that a query reads. A base also replaces the files from before the table was made transactional. */
    public AcidLayout current() {
        List<Folder> merged =
                folders().stream().filter(folder -> !folder.isOneStatement()).toList();
        boolean hasBase = merged.stream().anyMatch(Folder::isBase);
        return only(file -> !HIDDEN.matcher(file).find()
                && Folder.holding(file)
                        .map(folder -> merged.stream().noneMatch(other -> other.replaces(folder)))
                        .orElse(!hasBase));
    }

    /** As it would be had the last overwrite never started. A compaction's base is told by the delta that it ends with. */
    public AcidLayout withoutLastOverwrite() {
        List<Folder> folders = folders();
        Optional<Folder> newest = folders.stream()
                .filter(Folder::isBase)
                .max(Comparator.comparingLong(Folder::last))
                .filter(base -> folders.stream().noneMatch(delta -> !delta.isBase() && delta.last() == base.last()));
        return newest.isEmpty() ? this : only(file -> !Folder.holding(file).equals(newest));
    }

    public boolean hasDeletions() {
        return files.keySet().stream().anyMatch(file -> file.startsWith("delete_delta_"));
    }

    public TableStatistics.Size size() {
        return new TableStatistics.Size(
                OptionalLong.of(files.size()),
                OptionalLong.of(
                        files.values().stream().mapToLong(Long::longValue).sum()),
                OptionalLong.empty());
    }

    private List<Folder> folders() {
        return files.keySet().stream()
                .flatMap(file -> Folder.holding(file).stream())
                .distinct()
                .toList();
    }

    private AcidLayout only(Predicate<String> kept) {
        return new AcidLayout(files.entrySet().stream()
                .filter(file -> kept.test(file.getKey()))
                .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
}
