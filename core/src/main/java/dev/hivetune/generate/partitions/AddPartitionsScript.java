package dev.hivetune.generate.partitions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Table;
import dev.hivetune.generate.ColumnArgument;
import dev.hivetune.generate.GenerationException;
import dev.hivetune.generate.KnownTables;
import dev.hivetune.generate.NewPartition;
import dev.hivetune.generate.TableArgument;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.syntax.Source;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Attaches folders to a table as partitions. {@code IF NOT EXISTS} makes a second run harmless, and a batch is one call
 * to the metastore.
 *
 * @param location the folder that holds the partitions' folders, or a path with {@code {column}} for each value
 */
public record AddPartitionsScript(KnownTables tables, TableArgument table, Optional<String> location, int batchSize) {
    private static final int MAX_PARTITIONS = 100_000;
    private static final Pattern SLOT = Pattern.compile("(?<!\\$)\\{([^{}]*)}");

    public AddPartitionsScript {
        if (batchSize < 1) {
            throw new GenerationException("--batch must be 1 or more");
        }
        if (location.filter(folder -> !NewPartition.isAbsolute(folder)).isPresent()) {
            throw new GenerationException("--location must be an absolute path or a URL, such as /dw/ods/visits");
        }
    }

    /**
     * One partition for each step of a range of dates.
     *
     * @param dated columns that hold the date: {@code NAME} as the range is written, or {@code NAME=PATTERN}
     * @param fixed the values of the other columns
     */
    public String forDates(String from, String to, List<String> dated, Map<String, String> fixed) {
        DateRange range = DateRange.of(from, to);
        Map<String, String> constants = new LinkedHashMap<>();
        fixed.forEach((column, value) -> constants.put(ColumnArgument.parse(column), nonEmpty(column, value)));
        Map<String, String> patterns = patterns(range, dated, constants.keySet());
        Map<String, Function<LocalDateTime, String>> columns = new LinkedHashMap<>();
        patterns.forEach((column, pattern) -> {
            DateTimeFormatter formatter = DateRange.formatter(pattern);
            columns.put(column, formatter::format);
        });
        constants.forEach((column, value) -> columns.put(column, moment -> value));
        List<String> order = inTableOrder(List.copyOf(columns.keySet()));
        requireSlots(order, patterns.keySet());
        List<NewPartition> partitions = range.steps(patterns.values())
                .map(moment -> order.stream()
                        .map(column -> new NewPartition.Value(
                                column, requireNonNull(columns.get(column)).apply(moment)))
                        .toList())
                .distinct()
                .limit(MAX_PARTITIONS + 1L)
                .map(this::located)
                .toList();
        return script(partitions, List.of());
    }

    public String forListing(Source listing) {
        if (location.filter(folder -> SLOT.matcher(folder).find()).isPresent()) {
            throw new GenerationException(
                    "with a listing, --location is the folder that its paths start from, without {column}");
        }
        FolderListing folders = new FolderListing(listing, declaredColumns(), location);
        return script(folders.partitions(), folders.skipped());
    }

    private Map<String, String> patterns(DateRange range, List<String> dated, Set<String> constants) {
        List<String> given = !dated.isEmpty()
                ? dated
                : declaredColumns().stream()
                        .filter(column -> !constants.contains(column))
                        .toList();
        if (dated.isEmpty() && given.size() != 1) {
            throw new GenerationException("say with --column which partition column holds the date");
        }
        Map<String, String> patterns = new LinkedHashMap<>();
        for (String entry : given) {
            List<String> parts = List.of(entry.split("=", 2));
            String column = ColumnArgument.parse(parts.get(0));
            if (constants.contains(column)
                    || patterns.put(column, parts.size() > 1 ? parts.get(1) : range.pattern()) != null) {
                throw new GenerationException("the column " + column + " is given twice");
            }
        }
        patterns.forEach(this::requireTypeToFit);
        return patterns;
    }

    /** Hive 2 adds a partition whose value is not of the column's type, and then reads the value as NULL. */
    private void requireTypeToFit(String column, String pattern) {
        String type = tables.find(table).stream()
                .flatMap(known -> known.partitionColumns().stream())
                .filter(attribute -> attribute.name().equals(column))
                .flatMap(attribute -> attribute.type().stream())
                .findFirst()
                .orElse("string");
        if ((type.equals("date") && !pattern.equals("yyyy-MM-dd"))
                || (type.endsWith("int") && !pattern.matches("[yMdH]+"))) {
            throw new GenerationException(column + " has the type " + type + ", which a value of the form " + pattern
                    + " is not; give --column " + column + "="
                    + (type.equals("date") ? "yyyy-MM-dd" : pattern.replaceAll("[^yMdH]", "")));
        }
    }

    private List<String> declaredColumns() {
        Optional<Table> known = tables.find(table);
        if (known.filter(found -> found.partitionColumns().isEmpty()).isPresent() && tables.declaresColumns(table)) {
            throw new GenerationException(table + " is not partitioned");
        }
        return known.stream()
                .flatMap(found -> found.partitionColumns().stream())
                .map(Table.Attribute::name)
                .toList();
    }

    private List<String> inTableOrder(List<String> given) {
        List<String> declared = declaredColumns();
        if (declared.isEmpty()) {
            return given;
        }
        if (!Set.copyOf(declared).equals(Set.copyOf(given))) {
            throw new GenerationException(
                    "the partition columns of " + table + " are " + declared + ", and values were given for " + given);
        }
        return declared;
    }

    /** A path that leaves out a date column would give several partitions one folder, and so count its rows twice. */
    private void requireSlots(List<String> columns, Set<String> dated) {
        List<String> slots = location.stream()
                .flatMap(folder -> SLOT.matcher(folder).results())
                .map(slot -> slot.group(1).toLowerCase(Locale.ROOT))
                .toList();
        if (!columns.containsAll(slots) || (!slots.isEmpty() && !slots.containsAll(dated))) {
            throw new GenerationException(
                    "--location has a {column} for " + slots + "; it needs one for each date column " + dated
                            + ", and may have them only for the partition columns " + columns);
        }
    }

    private NewPartition located(List<NewPartition.Value> values) {
        return new NewPartition(values, location.map(folder -> {
            Matcher slots = SLOT.matcher(folder);
            if (!slots.find()) {
                return folder.replaceAll("/+$", "") + "/" + new NewPartition(values, Optional.empty()).path();
            }
            return slots.replaceAll(slot -> Matcher.quoteReplacement(values.stream()
                    .filter(value -> value.column().equalsIgnoreCase(slot.group(1)))
                    .findFirst()
                    .orElseThrow()
                    .text()));
        }));
    }

    private String script(List<NewPartition> partitions, List<String> skipped) {
        if (partitions.size() > MAX_PARTITIONS) {
            throw new GenerationException(
                    "that is more than the " + MAX_PARTITIONS + " partitions that one script may add");
        }
        StringBuilder script = new StringBuilder(
                Comments.line("Adds " + partitions.size() + (partitions.size() == 1 ? " partition" : " partitions")
                        + " to " + table + ". Those that exist stay as they are."));
        skipped.forEach(reason -> script.append(Comments.line("Skipped " + reason + ".")));
        int step = Math.min(batchSize, MAX_PARTITIONS);
        for (int start = 0; start < partitions.size(); start += step) {
            script.append(partitions.subList(start, Math.min(partitions.size(), start + step)).stream()
                    .map(NewPartition::clause)
                    .collect(joining("\n  ", "ALTER TABLE " + table.quoted() + " ADD IF NOT EXISTS\n  ", ";\n")));
        }
        return script.toString();
    }

    private static String nonEmpty(String column, String value) {
        if (value.isEmpty()) {
            throw new GenerationException("the value of " + column + " is empty, which no partition's can be");
        }
        return value;
    }
}
