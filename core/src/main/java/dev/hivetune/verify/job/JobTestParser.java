package dev.hivetune.verify.job;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.verify.job.JobTest.Cell;
import dev.hivetune.verify.job.JobTest.Heading;
import dev.hivetune.verify.job.JobTest.Section;
import dev.hivetune.verify.program.Unverifiable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a test file line by line. docs/reference/test-files.md has the format. */
final class JobTestParser {
    static final String FIRST_LINE = "hivetune test 1";

    private static final Pattern LINE = Pattern.compile("[^\\s\uFEFF][^\\r\\n]*+");
    private static final Pattern VERSION = Pattern.compile("hivetune test (\\d+)");
    private static final Pattern KEYWORD = Pattern.compile("(?i)(job|set|given|expect)[ \\t]++(.+)");
    private static final Pattern CELL =
            Pattern.compile("\\G\\|[ \\t]*+(\"(?:[^\"\\\\]|\\\\.)*+\"[ \\t]*+|[^|\"][^|]*+|)(?=\\|)");
    private static final Pattern HEADING = Pattern.compile("(`(?:[^`]|``)++`|\\S++)\\s*+(.*)");

    private final Source source;
    private final Deque<Span> lines = new ArrayDeque<>();

    JobTestParser(Source source) {
        this.source = source;
        LINE.matcher(source.text())
                .results()
                .filter(line -> !line.group().startsWith("#"))
                .forEach(line -> lines.add(new Span(
                        line.start(),
                        line.start() + line.group().stripTrailing().length())));
    }

    JobTest parse() {
        requireVersion();
        Optional<String> job = Optional.empty();
        Map<String, String> variables = new LinkedHashMap<>();
        List<Section> given = new ArrayList<>();
        List<Section> expected = new ArrayList<>();
        while (!lines.isEmpty()) {
            Span line = lines.remove();
            Matcher entry = KEYWORD.matcher(source.text(line));
            if (!entry.matches()) {
                throw error(line.start(), "expected a line that starts with job, set, given or expect");
            }
            String rest = entry.group(2);
            switch (entry.group(1).toLowerCase(Locale.ROOT)) {
                case "job" -> job = Optional.of(rest);
                case "set" -> set(variables, rest, line);
                case "given" -> add(given, section(qualified(rest), line));
                default -> add(expected, section(subjectOf(rest), line));
            }
        }
        if (job.isEmpty() || expected.isEmpty()) {
            throw error(0, job.isEmpty() ? "the test names no job, as in: job daily.hql" : "the test expects nothing");
        }
        return new JobTest(source, job.get(), variables, List.copyOf(given), List.copyOf(expected));
    }

    private void requireVersion() {
        Span first = lines.isEmpty() ? Span.at(0) : lines.remove();
        Matcher version = VERSION.matcher(source.text(first));
        if (!version.matches()) {
            throw error(first.start(), "a test starts with the line: " + FIRST_LINE);
        } else if (!source.text(first).equals(FIRST_LINE)) {
            throw error(
                    first.start(), "this hivetune reads tests of version 1, and not of version " + version.group(1));
        }
    }

    private void set(Map<String, String> variables, String assignment, Span line) {
        int sign = assignment.indexOf(" = ") >= 0 ? assignment.indexOf(" = ") + 1 : assignment.indexOf('=');
        if (sign <= 0) {
            throw error(line.start(), "expected: set NAME = VALUE");
        }
        String value = assignment.substring(sign + 1).strip();
        variables.put(
                assignment.substring(0, sign).strip(), value.startsWith("\"") ? unquoted(value, line.start()) : value);
    }

    private static String qualified(String table) {
        return (table.contains(".") ? table : "default." + table).toLowerCase(Locale.ROOT);
    }

    private static String subjectOf(String title) {
        String[] words = title.split("\\s+", 2);
        if (words.length == 1) {
            return "table " + qualified(title);
        }
        String kind = words[0].toLowerCase(Locale.ROOT);
        return kind + " " + (kind.equals("table") || kind.equals("view") ? qualified(words[1]) : words[1]);
    }

    private void add(List<Section> sections, Section section) {
        if (sections.stream().anyMatch(earlier -> earlier.subject().equals(section.subject()))) {
            throw error(section.span().start(), section.subject() + " stands twice in the test");
        }
        sections.add(section);
    }

    private Section section(String subject, Span title) {
        if (!hasRow()) {
            throw error(title.end(), "expected a line of column names after this one, as in: | id | name |");
        }
        Span last = lines.remove();
        List<Heading> columns = cellsOf(last).stream().map(this::headingOf).toList();
        List<List<Cell>> rows = new ArrayList<>();
        while (hasRow()) {
            last = lines.remove();
            List<Cell> row = cellsOf(last);
            if (row.size() != columns.size()) {
                throw error(last.start(), "this row has " + row.size() + " cells, for " + columns.size() + " columns");
            }
            rows.add(row);
        }
        return new Section(subject, title.through(last), columns, List.copyOf(rows));
    }

    private boolean hasRow() {
        return !lines.isEmpty() && source.text().charAt(lines.element().start()) == '|';
    }

    private List<Cell> cellsOf(Span line) {
        List<Cell> cells = new ArrayList<>();
        Matcher cell = CELL.matcher(source.text()).region(line.start(), line.end());
        int end = line.start();
        for (; cell.find(); end = cell.end()) {
            String text = cell.group(1).strip();
            if (text.isEmpty()) {
                throw error(cell.start(1), "this cell is blank; write NULL, or \"\" for the empty string");
            }
            cells.add(new Cell(
                    cell.start(1),
                    text.startsWith("\"")
                            ? Optional.of(unquoted(text, cell.start(1)))
                            : Optional.of(text).filter(bare -> !bare.equalsIgnoreCase(CellText.NULL))));
        }
        if (end != line.end() - 1 || cells.isEmpty()) {
            throw error(end, "expected a cell and then |; a text in double quotes must be all of its cell");
        }
        return cells;
    }

    private String unquoted(String text, int offset) {
        try {
            return JsonParser.parseString(text).getAsString();
        } catch (JsonParseException malformed) {
            throw error(offset, "a text in double quotes is written as in JSON, with \\\\ for a backslash");
        }
    }

    private Heading headingOf(Cell cell) {
        Matcher heading = HEADING.matcher(cell.text().orElse(CellText.NULL));
        if (!heading.matches()) {
            throw error(cell.offset(), "expected a column's name");
        }
        String name = heading.group(1);
        return new Heading(
                cell.offset(),
                (name.startsWith("`") && name.length() > 2
                                ? name.substring(1, name.length() - 1).replace("``", "`")
                                : name)
                        .toLowerCase(Locale.ROOT),
                Optional.of(heading.group(2)).filter(type -> !type.isEmpty()));
    }

    private Unverifiable error(int offset, String cause) {
        return new Unverifiable(source.position(offset), cause);
    }
}
