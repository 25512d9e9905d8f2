package dev.hivetune.engine.remote.metadata;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.Result;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.statistics.SurveySession;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The questions that are put to a server. Each only reads, and starts no job. */
record Inquiry(SurveySession session) {
    /** Hive's numbers for a table and for a database that is not there. */
    private static final Pattern MISSING = Pattern.compile("\\[Error (10001|10072)]|Database \\S+ does not exist");

    /** Hive takes the text between the quotes of a partition's value as it is, so there is no way to escape these. */
    private static final Pattern UNQUOTABLE = Pattern.compile("[\\\\\\p{Cc}]|\\$\\{|'.*\"|\".*'");

    /** A partition by its values, and by the clause that names it, if one can. */
    record Part(List<String> values, Optional<String> clause) {}

    List<TableName> tables(String database) {
        return ifPresent("SHOW TABLES IN " + Name.quoted(database)).orElse(List.of()).stream()
                .map(row -> new TableName(database, Facts.cell(row, 0)))
                .toList();
    }

    Optional<Description> describe(TableName table) {
        return Placeholders.occurIn(table.toString())
                ? Optional.empty()
                : ifPresent("DESCRIBE FORMATTED " + table.quoted()).map(Description::of);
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
                .map(Description::of);
    }

    /** The server lists the folders for this, so it is never stale. {@code clause} is a partition's, or empty. */
    TableStatistics.Size filesNow(TableName table, String clause) {
        Map<String, String> lines = new HashMap<>();
        ifAnswered("SHOW TABLE EXTENDED IN " + Name.quoted(table.database()) + " LIKE " + Name.quoted(table.name())
                        + clause)
                .orElse(List.of())
                .stream()
                .map(row -> Facts.cell(row, 0).split(":", 2))
                .dropWhile(line -> !List.of(line).equals(List.of("tableName", table.name())))
                .takeWhile(line -> line.length == 2)
                .forEach(line -> lines.putIfAbsent(line[0], line[1]));
        Facts facts = new Facts(lines);
        return new TableStatistics.Size(
                facts.count("totalNumberFiles"), facts.count("totalFileSize"), OptionalLong.empty());
    }

    /** Hive 4 prints a row for each figure, and Hive 2 a column. */
    Facts columnFigures(TableName table, String column) {
        Result result = session.engine().query("DESCRIBE FORMATTED " + table.quoted() + " " + Name.quoted(column));
        Map<String, String> figures = new HashMap<>();
        for (List<@Nullable String> row : result.rows()) {
            if (result.columns().size() <= 3) {
                figures.put(Facts.cell(row, 0), Facts.cell(row, 1));
            } else if (Facts.cell(row, 0).equalsIgnoreCase(column)) {
                IntStream.range(0, row.size())
                        .forEach(i -> figures.put(result.columns().get(i).name(), Facts.cell(row, i)));
            }
        }
        return new Facts(figures);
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
