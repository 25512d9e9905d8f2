package dev.hivetune.engine.remote.metadata;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.statistics.SurveySession;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The questions that are put to a server. Each only reads, and starts no job.
 *
 * @param notices takes a line for each figure that should have been known, and is not
 */
record Inquiry(SurveySession session, Consumer<String> notices) {
    /** Hive's numbers for a table and for a database that is not there. */
    private static final Pattern MISSING = Pattern.compile("\\[Error (10001|10072)]|Database \\S+ does not exist");

    /** Hive takes the text between the quotes of a partition's value as it is, so there is no way to escape these. */
    private static final Pattern UNQUOTABLE = Pattern.compile("[\\\\\\p{Cc}]|\\$\\{|'.*\"|\".*'");

    /** The dfs command would take these for a pattern, a variable or the end of the path. */
    private static final Pattern UNLISTABLE = Pattern.compile("[\\\\\\p{Cc}*?\\[\\]{}'\";]");

    /** A line of {@code dfs -ls}: permissions, copies, owner, group, bytes, date, time and path. */
    private static final Pattern LISTED = Pattern.compile(
            "(?<kind>[d-])\\S{9,10} .*? (?<bytes>\\d{1,18}) \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d (?<path>.+)");

    /** A partition by its values, and by the clause that names it, if one can. */
    record Part(List<String> values, Optional<String> clause) {}

    List<TableName> tables(String database) {
        return ifPresent("SHOW TABLES IN " + Name.quoted(database)).orElse(List.of()).stream()
                .map(row -> new TableName(database, Facts.cell(row, 0)))
                .toList();
    }

    Optional<Description> describe(TableName table) {
        if (Placeholders.occurIn(table.toString())) {
            return Optional.empty();
        }
        String question = "DESCRIBE FORMATTED " + table.quoted();
        Optional<Description> description = ifPresent(question).map(Description::of);
        if (description.filter(found -> !found.wasUnderstood()).isPresent()) {
            Problem problem =
                    new Problem(Span.at(0), "the server's answer to DESCRIBE FORMATTED has an unknown layout");
            throw new EngineException(new Source("query", question), problem, null);
        }
        return description;
    }

    /** In the order of their names. */
    List<Part> partitions(TableName table) {
        return session.rows("SHOW PARTITIONS " + table.quoted()).stream()
                .map(row -> part(Objects.toString(row.get(0), "")))
                .toList();
    }

    /** Empty where Hive refuses its own partition's name, as it does the default one of a numeric column. */
    Optional<Description> describe(TableName table, Part part) {
        return part.clause()
                .flatMap(clause -> ifAnswered("DESCRIBE FORMATTED " + table.quoted() + clause))
                .map(Description::of)
                .filter(Description::wasUnderstood);
    }

    /** Before asking for partitions' files: Hive looks for their table in the current database, whichever is named. */
    void use(String database) {
        unless(Inquiry::isRefusal, () -> session.engine().run("USE " + Name.quoted(database)));
    }

    /** The server lists the folders for this, so it is never stale. {@code clause} is a partition's, or empty. */
    TableStatistics.Size filesNow(TableName table, String clause) {
        Facts facts = folder(table, clause);
        return new TableStatistics.Size(
                facts.count("totalNumberFiles"), facts.count("totalFileSize"), OptionalLong.empty());
    }

    /** When a file was last written there, in milliseconds since 1970. */
    OptionalLong lastChange(TableName table, String clause) {
        return folder(table, clause).count("lastUpdateTime");
    }

    private Facts folder(TableName table, String clause) {
        Map<String, String> lines = new HashMap<>();
        ifAnswered("SHOW TABLE EXTENDED IN " + Name.quoted(table.database()) + " LIKE " + Name.quoted(table.name())
                        + clause)
                .orElse(List.of())
                .stream()
                .map(row -> Facts.cell(row, 0).split(":", 2))
                .dropWhile(line -> !List.of(line).equals(List.of("tableName", table.name())))
                .takeWhile(line -> line.length == 2)
                .forEach(line -> lines.putIfAbsent(line[0], line[1]));
        return new Facts(lines);
    }

    /** The bytes of each file under a folder, by its path from there. Many servers let only administrators ask. */
    Optional<Map<String, Long>> files(String location) {
        if (location.isEmpty() || UNLISTABLE.matcher(location).find()) {
            return Optional.empty();
        }
        return ifAnswered("dfs -ls -R '" + location + "'").flatMap(rows -> filesIn(pathOf(location + "/"), rows));
    }

    /**
     * When the oldest open or aborted transaction began, in milliseconds since 1970; 0 if the server will not say. Hive
     * does not tell which tables it wrote.
     */
    OptionalLong oldestUncommittedTransaction() {
        return ifAnswered("SHOW TRANSACTIONS")
                .map(rows -> rows.stream()
                        .filter(row -> Facts.cell(row, 0).matches("\\d+"))
                        .mapToLong(row -> Facts.number(Facts.cell(row, 2)).orElse(0))
                        .min())
                .orElse(OptionalLong.of(0));
    }

    /** {@code clause} is a partition's, or empty. */
    Optional<ColumnFigures> columnFigures(TableName table, String clause, String column, long rows) {
        String question = "DESCRIBE FORMATTED " + table.quoted() + clause + " " + Name.quoted(column);
        return unless(Inquiry::isRefusal, () -> session.engine().query(question))
                .flatMap(answer -> ColumnFigures.read(answer, column, rows));
    }

    void reportGap(TableName table, String gap) {
        notices.accept(table + ": " + gap);
    }

    Source ddl(TableName table) {
        return new Source(
                "the server's DDL of " + table,
                session.rows("SHOW CREATE TABLE " + table.quoted()).stream()
                        .map(row -> row.stream().filter(Objects::nonNull).collect(joining("\t")))
                        .collect(joining("\n")));
    }

    /** A server may refuse a setting. */
    void tryToSet(String key, String value) {
        unless(Inquiry::isRefusal, () -> session.engine().run("SET " + key + "=" + value));
    }

    /** Every setting of the session. */
    Facts settings() {
        Map<String, String> settings = new HashMap<>();
        ifAnswered("SET").orElse(List.of()).stream()
                .map(row -> Facts.cell(row, 0).split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> settings.put(pair[0], pair[1]));
        return new Facts(settings);
    }

    private static Optional<Map<String, Long>> filesIn(String folder, List<List<@Nullable String>> listing) {
        Map<String, Long> files = new HashMap<>();
        for (List<@Nullable String> row : listing) {
            Matcher line = LISTED.matcher(Facts.cell(row, 0));
            if (!line.matches() || !pathOf(line.group("path")).startsWith(folder)) {
                return Optional.empty();
            }
            if (line.group("kind").equals("-")) {
                files.put(pathOf(line.group("path")).substring(folder.length()), Long.valueOf(line.group("bytes")));
            }
        }
        return Optional.of(files);
    }

    /** Hadoop spells the scheme and the authority in several ways. */
    private static String pathOf(String location) {
        return location.replaceFirst("^[\\w+.-]+:(//[^/]*)?", "").replaceAll("/+", "/");
    }

    private static Part part(String name) {
        List<String> values = new ArrayList<>();
        StringJoiner clause = new StringJoiner(", ", " PARTITION (", ")");
        for (String folder : name.split("/", -1)) {
            int equals = folder.indexOf('=');
            String value = PartitionNames.unescape(folder.substring(equals + 1));
            String quote = value.contains("'") ? "\"" : "'";
            values.add(value);
            clause.add(Name.quoted(PartitionNames.unescape(folder.substring(0, equals))) + "=" + quote + value + quote);
        }
        return new Part(
                List.copyOf(values),
                values.stream().anyMatch(UNQUOTABLE.asPredicate()) ? Optional.empty() : Optional.of(clause.toString()));
    }

    private Optional<List<List<@Nullable String>>> ifPresent(String question) {
        return unless(MISSING.asPredicate(), () -> session.rows(question));
    }

    private Optional<List<List<@Nullable String>>> ifAnswered(String question) {
        return unless(Inquiry::isRefusal, () -> session.rows(question));
    }

    private static boolean isRefusal(String message) {
        return !message.endsWith(Engine.CANCELLED);
    }

    private static <T> Optional<T> unless(Predicate<String> expected, Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (EngineException e) {
            if (e instanceof SessionLostException || !expected.test(e.problem().message())) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
