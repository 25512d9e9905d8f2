package dev.hivetune.generate.partitions;

import dev.hivetune.generate.NewPartition;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One folder in the output of {@code hdfs dfs -ls}, {@code find} or SHOW PARTITIONS.
 *
 * @param above the path up to the first {@code key=value} folder
 * @param own that folder, and those like it that follow
 */
record ListedPath(Position position, String above, List<String> own, List<NewPartition.Value> values) {
    private static final Pattern LINE = Pattern.compile("[^\\r\\n\\uFEFF]+");
    private static final Pattern LONG_FORM =
            Pattern.compile("([-d])[-rwxsStT]{9}\\+?\\s.*?\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d (.+)");

    /** Beeline draws a table around SHOW PARTITIONS, unless it is told otherwise. */
    private static final Pattern FRAMED = Pattern.compile("\\|(.*)\\|");

    private static final Pattern NO_PATH =
            Pattern.compile("\\s*|Found \\d+ items?|partition|\\+[-+]*|\\d+ rows? selected.*");
    private static final Pattern STAGING =
            Pattern.compile("\\.hive-staging.*|\\.spark-staging.*|_temporary|_tmp\\..*|_SCRATCH.*|.*_\\$folder\\$");

    /** {@code columns} are the table's partition columns, or none if any name may be one. */
    static List<ListedPath> in(Source listing, List<String> columns) {
        return LINE.matcher(listing.text())
                .results()
                .flatMap(line ->
                        folderIn(line.group())
                                .flatMap(path -> of(listing.position(line.start()), path, columns))
                                .stream())
                .toList();
    }

    List<String> columns() {
        return values.stream().map(NewPartition.Value::column).toList();
    }

    String folder(int depth) {
        return above + String.join("/", own.subList(0, depth));
    }

    private static Optional<String> folderIn(String line) {
        Matcher longForm = LONG_FORM.matcher(line);
        if (longForm.matches()) {
            String path = longForm.group(2);
            return Optional.of(
                    longForm.group(1).equals("d") ? path : path.substring(0, Math.max(0, path.lastIndexOf('/'))));
        }
        Matcher framed = FRAMED.matcher(line);
        return Optional.of(framed.matches() ? framed.group(1).strip() : line)
                .filter(NO_PATH.asMatchPredicate().negate());
    }

    /** Empty inside a folder that Hive hides, such as a job's staging folder. */
    private static Optional<ListedPath> of(Position position, String path, List<String> columns) {
        List<String> segments =
                List.of(path.replaceFirst("^(\\./)+", "").replaceAll("/+$", "").split("/", -1));
        int start = IntStream.range(0, segments.size())
                .filter(i -> value(segments.get(i))
                        .filter(value -> columns.isEmpty() || columns.contains(value.column()))
                        .isPresent())
                .findFirst()
                .orElse(segments.size());
        if (segments.stream().anyMatch(STAGING.asMatchPredicate())
                || (start == segments.size() && segments.get(start - 1).matches("[_.].*|"))) {
            return Optional.empty();
        }
        List<String> own = segments.stream()
                .skip(start)
                .takeWhile(segment -> value(segment).isPresent())
                .toList();
        String above = String.join("/", segments.subList(0, start)) + (start > 0 && !own.isEmpty() ? "/" : "");
        return Optional.of(new ListedPath(
                position,
                above,
                own,
                own.stream().flatMap(segment -> value(segment).stream()).toList()));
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
