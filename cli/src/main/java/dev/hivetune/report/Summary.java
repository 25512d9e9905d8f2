package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.optimize.Coverage;
import dev.hivetune.report.Tally.Kind;
import java.util.Comparator;
import java.util.List;

/**
 * The last lines of a run. For several files they count by rule, the most frequent first.
 *
 * @param failures the files and folders that were reported as errors
 */
public record Summary(int files, boolean byRule, int failures, Coverage coverage) {
    /** The file name that reports give to standard input. */
    public static final String STANDARD_INPUT = "<stdin>";

    private static final int TABLES_NAMED = 5;

    private record Heading(String title, Kind kind) {}

    /** Says why the rules that need DDL are silent about some tables. */
    public static String ofConflicts(List<TableName> tables) {
        String names =
                tables.stream().limit(TABLES_NAMED).map(TableName::toString).collect(joining(", "));
        String others = tables.size() > TABLES_NAMED ? " and " + (tables.size() - TABLES_NAMED) + " more" : "";
        return tables.isEmpty()
                ? ""
                : "These tables have conflicting definitions, so their DDL is ignored: " + Cells.printable(names)
                        + others + ".\n";
    }

    public String ofFindings(Tally tally) {
        return table(tally, List.of(new Heading("rewrites", Kind.REWRITE), new Heading("findings", Kind.FINDING)))
                + statements()
                + total(tally, List.of(Kind.REWRITE, Kind.FINDING, Kind.SYNTAX_ERROR), "No findings")
                + notes(tally);
    }

    public String ofChanges(Tally tally) {
        List<Kind> left = List.of(Kind.FINDING, Kind.SYNTAX_ERROR);
        long fine = tally.count(Kind.FINE);
        return table(
                        tally,
                        List.of(
                                new Heading("changed", Kind.CHANGE),
                                new Heading("findings", Kind.FINDING),
                                new Heading("fine", Kind.FINE)))
                + statements()
                + (fine == 0 ? "" : "No rewrite is expected to help in " + Words.count(fine, "place") + ".\n")
                + (tally.files(left) == 0 ? "" : "To fix by hand: " + counts(tally, left) + where(tally, left) + ".\n")
                + total(tally, List.of(Kind.CHANGE), "Nothing to change")
                + notes(tally);
    }

    /** As in {@code 12 read for Hive; 40 read and 2 not read for Spark}. */
    public static String byEngine(Coverage coverage) {
        return coverage.counts().stream()
                .map(count -> Words.number(count.read()) + " read"
                        + (count.notRead() == 0 ? "" : " and " + Words.number(count.notRead()) + " not read") + " for "
                        + count.engine())
                .collect(joining("; "));
    }

    public String statements() {
        return "Statements: " + (coverage.counts().isEmpty() ? "none found" : byEngine(coverage)) + ".\n";
    }

    /** A syntax error and a note belong to no rule, so they have no place in it. */
    private String table(Tally tally, List<Heading> headings) {
        Comparator<String> order = headings.stream()
                .map(heading -> Comparator.comparingLong((String rule) -> -tally.count(heading.kind(), rule)))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
        List<String> rules = headings.stream()
                .flatMap(heading -> tally.rules(heading.kind()).stream())
                .distinct()
                .sorted(order.thenComparing(Comparator.naturalOrder()))
                .toList();
        if (!byRule || rules.isEmpty()) {
            return "";
        }
        StringBuilder table =
                new StringBuilder(headings.stream().map(Heading::title).collect(joining("  ", "\n  ", "  rule\n")));
        for (String rule : rules) {
            for (Heading heading : headings) {
                String cell = String.valueOf(tally.count(heading.kind(), rule));
                table.append(" ".repeat(Math.max(1, heading.title().length() + 2 - cell.length())))
                        .append(cell);
            }
            table.append("  ").append(rule).append('\n');
        }
        return table.append('\n').toString();
    }

    private String total(Tally tally, List<Kind> kinds, String none) {
        return (tally.files(kinds) == 0 ? none : counts(tally, kinds)) + where(tally, kinds) + failed() + ".\n";
    }

    /** As in {@code 3 rewrites, 1 finding and 2 syntax errors}. */
    private static String counts(Tally tally, List<Kind> kinds) {
        List<String> parts = kinds.stream()
                .filter(kind -> tally.count(kind) > 0)
                .map(kind -> Words.count(tally.count(kind), kind.noun()))
                .toList();
        int last = parts.size() - 1;
        return (last == 0 ? "" : String.join(", ", parts.subList(0, last)) + " and ") + parts.get(last);
    }

    private String where(Tally tally, List<Kind> kinds) {
        long affected = tally.files(kinds);
        return byRule
                ? " in " + (affected == 0 ? "" : Words.number(affected) + " of ") + Words.count(files, "file")
                : "";
    }

    String failed() {
        return failures > 0 ? "; " + Words.count(failures, "file") + " failed, as said above" : "";
    }

    private static String notes(Tally tally) {
        long notes = tally.count(Kind.NOTE);
        return notes == 0 ? "" : "SQL in " + Words.count(notes, "place") + " could not be read, and was not checked.\n";
    }
}
