package dev.hivetune.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.optimize.Coverage;
import dev.hivetune.optimize.Diagnostic;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The last lines of a run. For several files they count by rule, the most frequent first.
 *
 * @param failures the files and folders that were reported as errors
 */
public record Summary(int files, boolean byRule, int failures, Coverage coverage) {
    private static final int TABLES_NAMED = 5;

    /** Says why the rules that need DDL are silent about some tables. */
    public static String ofConflicts(List<TableName> tables) {
        String names =
                tables.stream().limit(TABLES_NAMED).map(TableName::toString).collect(joining(", "));
        String others = tables.size() > TABLES_NAMED ? " and " + (tables.size() - TABLES_NAMED) + " more" : "";
        return tables.isEmpty()
                ? ""
                : "Defined in different ways, so read as without DDL: " + Cells.printable(names) + others + ".\n";
    }

    public String ofFindings(List<Diagnostic> findings) {
        List<Diagnostic> faults =
                findings.stream().filter(found -> !found.isNote()).toList();
        return table(List.of("found"), List.of(faults))
                + statements()
                + total(faults, "No findings", "finding")
                + notes(findings);
    }

    public String ofChanges(List<Diagnostic> changed, List<Diagnostic> leftAlone) {
        List<Diagnostic> faults =
                leftAlone.stream().filter(found -> !found.isNote()).toList();
        return table(List.of("changed", "left alone"), List.of(changed, faults))
                + statements()
                + total(changed, "Nothing to change", "change")
                + notes(leftAlone);
    }

    /** As in {@code 12 read for Hive; 40 read and 2 not read for Spark}. */
    public static String byEngine(Coverage coverage) {
        return coverage.counts().stream()
                .map(count -> Words.number(count.read()) + " read"
                        + (count.notRead() == 0 ? "" : " and " + Words.number(count.notRead()) + " not read") + " for "
                        + count.engine())
                .collect(joining("; "));
    }

    private String statements() {
        return "Statements: " + (coverage.counts().isEmpty() ? "none found" : byEngine(coverage)) + ".\n";
    }

    private String table(List<String> headings, List<List<Diagnostic>> columns) {
        List<Map<String, Long>> counts = columns.stream()
                .map(column -> column.stream().collect(groupingBy(Diagnostic::rule, counting())))
                .toList();
        Comparator<String> order = Comparator.naturalOrder();
        for (int i = counts.size() - 1; i >= 0; i--) {
            Map<String, Long> count = counts.get(i);
            order = Comparator.comparingLong((String rule) -> -count.getOrDefault(rule, 0L))
                    .thenComparing(order);
        }
        List<String> rules = counts.stream()
                .flatMap(count -> count.keySet().stream())
                .distinct()
                .sorted(order)
                .toList();
        if (!byRule || rules.isEmpty()) {
            return "";
        }
        StringBuilder table = new StringBuilder("\n  " + String.join("  ", headings) + "  rule\n");
        for (String rule : rules) {
            for (int i = 0; i < counts.size(); i++) {
                String cell = counts.get(i).getOrDefault(rule, 0L).toString();
                table.append(" ".repeat(Math.max(1, headings.get(i).length() + 2 - cell.length())))
                        .append(cell);
            }
            table.append("  ").append(rule).append('\n');
        }
        return table.append('\n').toString();
    }

    private String total(List<Diagnostic> items, String none, String noun) {
        long affected =
                items.stream().map(item -> item.source().name()).distinct().count();
        String where = " in " + (items.isEmpty() ? "" : Words.number(affected) + " of ") + Words.count(files, "file");
        return (items.isEmpty() ? none : Words.count(items.size(), noun))
                + (byRule ? where : "")
                + (failures > 0 ? "; " + Words.count(failures, "file") + " failed, as said above" : "")
                + ".\n";
    }

    private static String notes(List<Diagnostic> all) {
        long notes = all.stream().filter(Diagnostic::isNote).count();
        return notes == 0 ? "" : "SQL could not be followed in " + Words.count(notes, "place") + ".\n";
    }
}
