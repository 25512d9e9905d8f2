package dev.hivetune.generate;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.TableName;
import dev.hivetune.generate.DeclaredConstraint.Kind;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a table's constraints from what a server prints. DESCRIBE EXTENDED lists them all, without their options. SHOW
 * CREATE TABLE has the options on Hive 4, but leaves some constraints out, and is no valid HiveQL for a default.
 */
final class ServerConstraints {
    /** Hive 4 puts these statements after the CREATE TABLE, without a semicolon between. */
    static final Pattern FIRST_ALTER = Pattern.compile("(?m)^ALTER TABLE `");

    private static final Map<String, Kind> SECTIONS = Map.of(
            "Primary Key", Kind.PRIMARY_KEY,
            "Foreign Keys", Kind.FOREIGN_KEY,
            "Unique Constraints", Kind.UNIQUE,
            "Not Null Constraints", Kind.NOT_NULL,
            "Default Constraints", Kind.DEFAULT,
            "Check Constraints", Kind.CHECK);

    private static final String HEADING = "(" + String.join("|", SECTIONS.keySet()) + ") for \\S+?:\\[";
    private static final Pattern SECTION =
            Pattern.compile("(?ms)^(?:Constraints\\s++)?" + HEADING + "(.*?)\\s*(?=^" + HEADING + "|\\z)");

    private static final Pattern PRIMARY_KEY = Pattern.compile("(.*)], Constraint Name: (.*)");
    private static final Pattern ENTRY =
            Pattern.compile("(?s)\\{Constraint Name: (.*?), (.*?)}(?=, \\{Constraint Name: |]\\z)");
    private static final Pattern COLUMN = Pattern.compile(
            "(?:Parent Column Name: ([^.]++)\\.([^.]++)\\.([^,]++), )?Column Name: ([^,]++)(?:, Key Sequence: (\\d++))?");
    private static final Pattern EXPRESSION = Pattern.compile("(?s), (?:Default Value|Check Expression) ?: (.*)\\)");
    private static final Pattern OPTIONS = Pattern.compile(" ((?:EN|DIS)ABLE (?:NO)?VALIDATE (?:NO)?RELY);\\s*+\\z");

    private ServerConstraints() {}

    static List<DeclaredConstraint> in(String description) {
        List<DeclaredConstraint> found = new ArrayList<>();
        for (Matcher section = SECTION.matcher(description); section.find(); ) {
            Kind kind = requireNonNull(SECTIONS.get(section.group(1)));
            Matcher key = PRIMARY_KEY.matcher(section.group(2));
            List<DeclaredConstraint> entries = kind == Kind.PRIMARY_KEY && key.matches()
                    ? List.of(primaryKey(key))
                    : ENTRY.matcher(section.group(2))
                            .results()
                            .map(entry -> constraint(kind, entry.group(1), entry.group(2)))
                            .toList();
            if (entries.isEmpty()) {
                throw new GenerationException(
                        "the server lists " + section.group(1) + " in a form that cannot be read");
            }
            found.addAll(entries);
        }
        return found;
    }

    /** {@code ddl} is what SHOW CREATE TABLE printed. */
    static Optional<String> optionsOf(DeclaredConstraint constraint, String ddl) {
        String mark = constraint.kind() == Kind.DEFAULT
                ? "CHANGE COLUMN "
                        + Pattern.quote(Name.quoted(constraint.columns().get(0))) + " .* CONSTRAINT DEFAULT "
                : "CONSTRAINT " + Pattern.quote(Name.quoted(constraint.name().orElse(""))) + " ";
        return FIRST_ALTER
                .splitAsStream(ddl)
                .skip(1)
                .filter(Pattern.compile(mark).asPredicate())
                .flatMap(statement -> OPTIONS.matcher(statement).results())
                .map(options -> options.group(1))
                .findFirst();
    }

    private static DeclaredConstraint primaryKey(MatchResult key) {
        return new DeclaredConstraint(
                Optional.of(key.group(2)),
                Kind.PRIMARY_KEY,
                List.of(key.group(1).toLowerCase(Locale.ROOT).split(",", -1)),
                Optional.empty(),
                "",
                Optional.empty());
    }

    private static DeclaredConstraint constraint(Kind kind, String name, String details) {
        Matcher expression = EXPRESSION.matcher(details);
        boolean hasExpression = !kind.isKey() && expression.find();
        List<MatchResult> columns = COLUMN.matcher(details)
                .region(0, hasExpression ? expression.start() : details.length())
                .results()
                .sorted(Comparator.comparingInt(
                        column -> column.group(5) == null ? 0 : Integer.parseInt(column.group(5))))
                .toList();
        Optional<DeclaredConstraint.Parent> parent = columns.stream()
                .filter(column -> column.group(1) != null)
                .findFirst()
                .map(first -> new DeclaredConstraint.Parent(
                        new TableName(first.group(1), first.group(2)), names(columns, 3)));
        // A CHECK of the whole table is listed with the column null.
        List<String> own =
                kind == Kind.CHECK && names(columns, 4).equals(List.of("null")) ? List.of() : names(columns, 4);
        return new DeclaredConstraint(
                Optional.of(name), kind, own, parent, hasExpression ? expression.group(1) : "", Optional.empty());
    }

    private static List<String> names(List<MatchResult> columns, int group) {
        return columns.stream()
                .map(column -> column.group(group).toLowerCase(Locale.ROOT))
                .toList();
    }
}
