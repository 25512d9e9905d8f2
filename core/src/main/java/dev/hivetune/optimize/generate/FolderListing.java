package dev.hivetune.optimize.generate;

import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The partitions in the output of {@code hdfs dfs -ls}, {@code find} or SHOW PARTITIONS: one path to a line.
 *
 * @param skipped why each line that may have been meant as a partition is not one
 */
record FolderListing(List<NewPartition> partitions, List<String> skipped) {
    private static final Pattern LONG_FORM =
            Pattern.compile("([-d])[-rwxsStT]{9}\\+?\\s.*?\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d (.+)");
    private static final Pattern HEADING = Pattern.compile("Found \\d+ items?");

    /** Hive cannot be told to add this partition by name. */
    private static final String DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    /** {@code above} is the path up to the first {@code key=value} folder, and {@code own} those folders. */
    private record Entry(Position position, String above, List<String> own, List<NewPartition.Value> values) {
        List<String> columns() {
            return values.stream().map(NewPartition.Value::column).toList();
        }

        String folder(int depth) {
            return above + String.join("/", own.subList(0, depth));
        }
    }

    /** @param columns the table's partition columns, or none to take them from the deepest path */
    static FolderListing read(Source listing, List<String> columns, Optional<String> base) {
        List<Entry> entries = entries(listing, columns);
        List<String> wanted = !columns.isEmpty()
                ? columns
                : entries.stream()
                        .map(Entry::columns)
                        .max(Comparator.comparingInt(List::size))
                        .orElse(List.of());
        Map<List<NewPartition.Value>, NewPartition> found = new LinkedHashMap<>();
        Set<String> covered = new HashSet<>();
        Set<String> skipped = new LinkedHashSet<>();
        for (Entry entry : entries) {
            int depth = Math.min(wanted.size(), entry.values().size());
            if (!entry.columns().subList(0, depth).equals(wanted.subList(0, depth))) {
                throw new GenerationException(entry.position() + ": this path has the columns " + entry.columns()
                        + ", but the partition columns are " + wanted);
            }
            if (depth > 0 && depth == wanted.size()) {
                cover(entry.folder(depth), covered);
                NewPartition partition =
                        new NewPartition(entry.values().subList(0, depth), location(entry, depth, base));
                if (partition.values().stream()
                        .anyMatch(value -> value.text().equals(DEFAULT_PARTITION)
                                || value.text().isEmpty())) {
                    skipped.add(
                            entry.folder(depth)
                                    + ": ALTER TABLE cannot add a partition without a value. MSCK REPAIR TABLE adds the default one");
                } else if (!found.computeIfAbsent(partition.values(), values -> partition)
                        .equals(partition)) {
                    throw new GenerationException(
                            entry.position() + ": the partition " + partition.path() + " is listed in two folders");
                }
            }
        }
        if (found.isEmpty()) {
            throw new GenerationException(listing.name() + " lists no folder of the form "
                    + (wanted.isEmpty() ? "column=value" : String.join("=…/", wanted) + "=…"));
        }
        entries.stream()
                .filter(entry -> entry.values().size() < wanted.size())
                .map(entry -> entry.folder(entry.own().size()))
                .filter(folder -> !covered.contains(folder))
                .filter(folder -> !folder.equals("."))
                .forEach(folder ->
                        skipped.add(folder + ": not a folder of the form " + String.join("=…/", wanted) + "=…"));
        return new FolderListing(List.copyOf(found.values()), List.copyOf(skipped));
    }

    /** The folders above a partition are listed too, and are no mistake. */
    private static void cover(String partition, Set<String> covered) {
        covered.add("");
        for (int end = partition.length(); end > 0; end = partition.lastIndexOf('/', end - 1)) {
            covered.add(partition.substring(0, end));
        }
    }

    private static Optional<String> location(Entry entry, int depth, Optional<String> base) {
        String folder = entry.folder(depth);
        if (NewPartition.isAbsolute(folder)) {
            if (base.isPresent()) {
                throw new GenerationException(
                        entry.position() + ": this path is absolute, so --location cannot apply to it");
            }
            return Optional.of(folder);
        }
        if (base.isEmpty() && !entry.above().isEmpty()) {
            throw new GenerationException(
                    entry.position() + ": this path is relative; say with --location what it is relative to");
        }
        return base.map(parent -> parent.replaceAll("/+$", "") + "/" + folder);
    }

    private static List<Entry> entries(Source listing, List<String> columns) {
        List<Entry> entries = new ArrayList<>();
        Matcher lines = Pattern.compile("[^\\r\\n\\uFEFF]+").matcher(listing.text());
        while (lines.find()) {
            Position position = listing.position(lines.start());
            folderIn(lines.group())
                    .flatMap(path -> entry(position, path, columns))
                    .ifPresent(entries::add);
        }
        return entries;
    }

    private static Optional<String> folderIn(String line) {
        Matcher longForm = LONG_FORM.matcher(line);
        if (!longForm.matches()) {
            return Optional.of(line)
                    .filter(text -> !text.isBlank() && !HEADING.matcher(text).matches());
        }
        String path = longForm.group(2);
        return Optional.of(
                longForm.group(1).equals("d") ? path : path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    }

    /** Empty inside a folder that Hive hides, such as a job's staging folder. */
    private static Optional<Entry> entry(Position position, String path, List<String> columns) {
        List<String> segments =
                List.of(path.replaceFirst("^(\\./)+", "").replaceAll("/+$", "").split("/", -1));
        int start = IntStream.range(0, segments.size())
                .filter(i -> value(segments.get(i))
                        .filter(value -> columns.isEmpty() || columns.contains(value.column()))
                        .isPresent())
                .findFirst()
                .orElse(segments.size());
        if (segments.stream().anyMatch(FolderListing::isStaging)
                || (start == segments.size() && segments.get(start - 1).matches("[_.].*|"))) {
            return Optional.empty();
        }
        List<String> own = segments.stream()
                .skip(start)
                .takeWhile(segment -> value(segment).isPresent())
                .toList();
        String above = String.join("/", segments.subList(0, start)) + (start > 0 && !own.isEmpty() ? "/" : "");
        return Optional.of(new Entry(
                position,
                above,
                own,
                own.stream().flatMap(segment -> value(segment).stream()).toList()));
    }

    private static boolean isStaging(String segment) {
        return segment.matches("\\.hive-staging.*|\\.spark-staging.*|_temporary|_tmp\\..*|_SCRATCH.*|.*_\\$folder\\$");
    }

    private static Optional<NewPartition.Value> value(String segment) {
        int equals = segment.indexOf('=');
        return equals < 1
                ? Optional.empty()
                : Optional.of(new NewPartition.Value(
                        PartitionNames.unescape(segment.substring(0, equals)).toLowerCase(Locale.ROOT),
                        PartitionNames.unescape(segment.substring(equals + 1))));
    }
}
