package dev.hivetune.engine.local.show;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.Result;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.RegexTrial;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Utility;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answers to SHOW and DESCRIBE. */
public record Listings(Session session) {
    public Result show(Utility utility) throws IOException {
        if (utility instanceof Utility.ShowNames show) {
            return names(show);
        }
        if (utility instanceof Utility.ShowColumns show) {
            List<String> names = StoredColumn.names(view(show.table())
                    .map(StoredView::columns)
                    .orElseGet(() -> session.table(show.table()).allColumns()));
            return Result.ofLines(
                    "field",
                    names.stream().filter(matcher(show.pattern(), false)).toList());
        }
        if (utility instanceof Utility.ShowPartitions show) {
            return partitions(show);
        }
        if (utility instanceof Utility.ShowProperties show) {
            return properties(show);
        }
        if (utility instanceof Utility.ShowCreateTable show) {
            return Result.ofLines(
                    "createtab_stmt", definition(show.table()).lines().toList());
        }
        if (utility instanceof Utility.DescribeDatabase describe) {
            return database(describe);
        }
        if (utility instanceof Utility.DescribeFunction describe) {
            return Result.ofLines("tab_name", function(describe).lines().toList());
        }
        return new TableDescription(session).describe((Utility.DescribeTable) utility);
    }

    private String definition(QualifiedName name) throws IOException {
        Optional<StoredView> view = view(name);
        if (view.isPresent()) {
            return CreateText.of(view.get());
        }
        StoredTable table = session.table(name);
        return CreateText.of(session.asSpelt(table), session.locations().spelling(table.location()));
    }

    private Optional<StoredView> view(QualifiedName name) {
        return session.findView(session.resolve(name));
    }

    private String function(Utility.DescribeFunction describe) {
        String name = describe.name().toLowerCase(Locale.ROOT);
        boolean exists =
                functionNames().anyMatch(known -> known.equals(name) || known.equals(session.database() + "." + name));
        return HiveFunctions.description(name, describe.detailed())
                .orElse((exists ? "There is no documentation for function '%s'" : "Function '%s' does not exist.")
                        .formatted(describe.name()));
    }

    private Stream<String> functionNames() {
        return keys(List.of(
                Functions.builtIn(),
                session.permanent().functions(),
                session.userCode().functions(),
                session.userCode().macros()));
    }

    private static Stream<String> keys(List<Map<String, ?>> maps) {
        return maps.stream().flatMap(map -> map.keySet().stream());
    }

    private static Stream<String> namesIn(String database, List<Map<String, ?>> maps) {
        String prefix = database + ".";
        return keys(maps).filter(name -> name.startsWith(prefix)).map(name -> name.substring(prefix.length()));
    }

    private Result names(Utility.ShowNames show) {
        String database = show.database()
                .map(name -> session.database(name.key(), name.span()).name())
                .orElse(session.database());
        Metastore permanent = session.permanent();
        Stream<String> names =
                switch (show.kind()) {
                    case DATABASES -> permanent.databases().keySet().stream();
                    case TABLES ->
                        namesIn(
                                database,
                                List.of(
                                        permanent.tables(),
                                        permanent.views(),
                                        session.temporary().tables()));
                    case VIEWS -> namesIn(database, List.of(permanent.views()));
                    case FUNCTIONS -> functionNames();
                };
        return Result.ofLines(
                show.kind() == Utility.ShowNames.Kind.DATABASES ? "database_name" : "tab_name",
                names.filter(matcher(
                                show.pattern(),
                                session.settings().target().dialect().showTakesLikePatterns()))
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** Hive 4 takes LIKE's {@code %} and {@code _} for most lists, where earlier versions take {@code *} and {@code |}. */
    private Predicate<String> matcher(Optional<String> pattern, boolean like) {
        if (pattern.isEmpty()) {
            return name -> true;
        }
        Map<String, String> wildcards = like ? Map.of("%", ".*", "_", ".") : Map.of("*", ".*", "|", "|");
        String regex = Pattern.compile("(?s)\\\\?(.)")
                .matcher(pattern.get())
                .replaceAll(piece ->
                        Matcher.quoteReplacement(wildcards.getOrDefault(piece.group(), Pattern.quote(piece.group(1)))));
        RegexTrial trial = new RegexTrial(session::stopIfCancelled);
        return name -> trial.matches(regex, Pattern.CASE_INSENSITIVE, name);
    }

    private Result partitions(Utility.ShowPartitions show) {
        StoredTable table = view(show.table()).map(PartitionKeys::outline).orElseGet(() -> session.table(show.table()));
        if (!table.isPartitioned()) {
            throw new Refusal(show.table().span(), table.name() + " is not partitioned");
        }
        PartitionKeys keys = new PartitionKeys(session, table);
        List<StoredPartition> partitions = show.partition().map(keys::matching).orElse(table.partitions());
        return Result.ofLines(
                "partition",
                partitions.stream()
                        .map(partition -> keys.path(partition.values()))
                        .sorted()
                        .map(name -> session.settings().isOn(HiveSetting.DECODE_PARTITION_NAMES)
                                ? PartitionNames.unescape(name)
                                : name)
                        .toList());
    }

    private Result properties(Utility.ShowProperties show) {
        Map<String, String> properties = view(show.table())
                .map(StoredView::properties)
                .orElseGet(() -> TableDescription.properties(session.asSpelt(session.table(show.table()))));
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (String key : show.key().map(Set::of).orElse(properties.keySet())) {
            String value = properties.get(key);
            rows.add(Arrays.asList(
                    value == null ? "Table " + session.resolve(show.table()) + " does not have property: " + key : key,
                    value));
        }
        return Result.ofText(List.of("prpt_name", "prpt_value"), rows);
    }

    private Result database(Utility.DescribeDatabase describe) {
        StoredDatabase database =
                session.database(describe.database().key(), describe.database().span());
        List<String> names = new ArrayList<>(List.of("db_name", "comment", "location"));
        List<@Nullable String> row = new ArrayList<>(
                List.of(database.name(), database.comment().orElse(""), "file:" + session.path(database.location())));
        if (describe.detailed()) {
            names.add("parameters");
            row.add(database.properties().isEmpty() ? "" : database.properties().toString());
        }
        return Result.ofText(names, List.of(row));
    }
}
