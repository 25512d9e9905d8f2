package dev.hivetune.rules.partition;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Gain;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Each task writes a file for every partition that it has rows of. DISTRIBUTE BY the partition columns gives each
 * partition to one task, for the price of a shuffle.
 */
record SmallFiles(DynamicInsert insert, Relation.Block block) {

    private static final long TOO_MANY_FILES = 1000;

    /** Merging afterwards does not spare a task from holding a writer open for each partition. This is Hive's own cap on those. */
    private static final long MOST_OPEN_FILES = 100;

    /** A bigger partition would keep its one reducer busy for longer than the small files cost. */
    private static final long MAX_BYTES_PER_PARTITION = 4 * Cluster.SPLIT_BYTES;

    static Optional<Finding> inspect(DynamicInsert insert, boolean forced) {
        return insert.result() instanceof Relation.Block block
                        && block.from().isPresent()
                        && block.syntax().arrangement().isEmpty()
                        && !arrangesItsRows(block)
                        && !insert.sources().isEmpty()
                ? new SmallFiles(insert, block).finding(forced)
                : Optional.empty();
    }

    /** Another shuffle would undo the order, or the spread, that a subquery gives the files. */
    private static boolean arrangesItsRows(Relation.Block block) {
        return block.from().filter(Relation.Nested.class::isInstance).stream()
                .flatMap(from -> from.inputs().stream())
                .anyMatch(query -> !query.arrangement().keys().isEmpty()
                        || (query instanceof Relation.Block inner && arrangesItsRows(inner)));
    }

    private Optional<Finding> finding(boolean forced) {
        if (forced) {
            return Optional.of(finding("", rewrite("one file for each partition")));
        }
        PartitionCount count = new PartitionCount(insert);
        OptionalLong partitions = count.estimate();
        if (hiveSorts()
                || (hiveMerges() && partitions.orElse(0) <= MOST_OPEN_FILES)
                || partitions.orElse(2) <= 1
                || (!shuffles() && count.followsSourcePartitions())) {
            return Optional.empty();
        }
        OptionalLong bytes = inputBytes();
        long tasks = bytes.orElse(0) / Cluster.SPLIT_BYTES + 1;
        if (bytes.isEmpty() || (partitions.isEmpty() && tasks > 10)) {
            return isLikelyBig() ? Optional.of(finding("", suggestion())) : Optional.empty();
        }
        long files = tasks * partitions.orElse(1);
        if (tasks == 1
                || files < TOO_MANY_FILES
                || bytes.getAsLong() / partitions.orElse(1) > MAX_BYTES_PER_PARTITION) {
            return Optional.empty();
        }
        return Optional.of(finding(
                " (" + tasks + " tasks × " + partitions.orElse(1) + " partitions)",
                rewrite("about " + partitions.orElse(1) + " files instead of up to " + files)));
    }

    private Finding finding(String arithmetic, Finding.Advice advice) {
        return new Finding(
                insert.into().table().span(),
                Severity.WARNING,
                "every task writes a small file into every partition" + arithmetic,
                advice);
    }

    /** A summary has few rows to spread, and a load of one day's partition few partitions to spread them over. */
    private boolean isLikelyBig() {
        boolean summarizes = Blocks.in(block)
                .anyMatch(inner -> Blocks.calls(inner, insert.statement().functions()::isGroupAggregate));
        return !summarizes && !filtersPartitions();
    }

    private boolean hiveSorts() {
        Settings settings = insert.statement().settings();
        return settings.supports(HiveSetting.SORT_DYNAMIC_PARTITIONS_THRESHOLD)
                ? !settings.value(HiveSetting.SORT_DYNAMIC_PARTITIONS_THRESHOLD).startsWith("-")
                : settings.isOn(HiveSetting.SORT_DYNAMIC_PARTITIONS);
    }

    private boolean hiveMerges() {
        Settings settings = insert.statement().settings();
        return switch (settings.engine()) {
            case "mr" -> settings.isOn(shuffles() ? HiveSetting.MERGE_MAPREDUCE_FILES : HiveSetting.MERGE_MAP_FILES);
            case "tez" -> settings.isOn(HiveSetting.MERGE_TEZ_FILES);
            case "spark" -> settings.isOn(HiveSetting.MERGE_SPARK_FILES);
            default -> false;
        };
    }

    private boolean shuffles() {
        return Blocks.in(block)
                .anyMatch(inner ->
                        Blocks.hasJoin(inner) || !Blocks.distinctBy(inner).isEmpty() || Blocks.hasWindow(inner));
    }

    /** Of whole tables, so it is known only where no partition is filtered out. */
    private OptionalLong inputBytes() {
        ScriptStatement statement = insert.statement();
        List<Optional<TableStatistics>> tables = statement.reads().stream()
                .map(name -> statement
                        .statistics()
                        .table(name)
                        .filter(table -> table.size().bytes().isPresent()))
                .toList();
        if (tables.stream().anyMatch(Optional::isEmpty)) {
            return OptionalLong.empty();
        }
        long bytes = tables.stream()
                .flatMap(Optional::stream)
                .mapToLong(table -> table.size().bytes().orElseThrow())
                .sum();
        return bytes > Cluster.SPLIT_BYTES && filtersPartitions() ? OptionalLong.empty() : OptionalLong.of(bytes);
    }

    private boolean filtersPartitions() {
        Lineage lineage = new Lineage(insert.statement().bindings());
        return Conditions.ofEveryWhere(block)
                .flatMap(filter -> lineage.ingredients(filter).stream())
                .anyMatch(Column::isPartitionKey);
    }

    private Finding.Advice suggestion() {
        return new Finding.Suggestion(keys().map(keys -> "end the query with DISTRIBUTE BY " + keys)
                        .orElse("name the last select columns and DISTRIBUTE BY them")
                + ", unless one partition is too big for one reducer");
    }

    /** A task that is run again must send each row where it did before, or rows are lost and doubled. */
    private Optional<String> whyKeysMayVary() {
        Determinism determinism = new Determinism(insert.statement().functions());
        return new Lineage(insert.statement().bindings())
                .ingredients(insert.sources()).stream()
                        .flatMap(column -> column.origin() instanceof Origin.Computed computed
                                ? determinism.whyNondeterministic(computed.expression()).stream()
                                : Stream.empty())
                        .min(Comparator.naturalOrder());
    }

    private Finding.Advice rewrite(String effect) {
        Optional<String> doubt = whyKeysMayVary();
        if (doubt.isPresent()) {
            return new Finding.Withheld("the partition depends on " + doubt.get()
                    + ", and a shuffle by a key that can change loses rows when a task is run again");
        }
        return keys().<Finding.Advice>map(keys -> new Finding.Rewrite(
                        new Extent.Statements(List.of(insert.statement())),
                        "distribute-by",
                        () -> distributingBy(keys),
                        Gain.stated(effect)))
                .orElseGet(this::suggestion);
    }

    private Edits distributingBy(String keys) {
        Source source = insert.statement().source();
        int start = block.syntax().projection().span().start();
        int end = block.syntax().span().end();
        String margin = source.text(source.indentation(start));
        Sql clause = Style.at(source, start).sql("distribute by ?", Sql.of(keys));
        return new Edits(List.of(new Edit(Span.at(end), source.lineEnd(end) + margin + clause.render(margin, ""))));
    }

    /** DISTRIBUTE BY sees the select list's names, so each key needs one that no other column has. */
    private Optional<String> keys() {
        List<Select.Item> items = block.syntax().items();
        List<String> all = block.columns().known().stream().map(Column::name).toList();
        if (items.get(items.size() - 1).expression() instanceof Expression.Star) {
            List<String> starred = insert.sources().stream().map(Column::name).toList();
            return Optional.of(starred.stream()
                            .map(name -> Names.written(name).render("", ""))
                            .collect(joining(", ")))
                    .filter(keys -> block.syntax().projection().transform().isEmpty()
                            && starred.stream()
                                    .allMatch(name -> !name.startsWith("_") && Collections.frequency(all, name) == 1));
        }
        int count = insert.dynamic().size();
        List<Name> names = items.stream()
                .skip(Math.max(0, items.size() - count))
                .flatMap(item -> item.alias().or(() -> ResultColumns.ownName(item.expression())).stream())
                .toList();
        return names.size() == count
                        && block.syntax().projection().transform().isEmpty()
                        && names.stream().allMatch(name -> Collections.frequency(all, name.key()) == 1)
                ? Optional.of(names.stream()
                        .map(name -> insert.statement().source().text(name.span()))
                        .collect(joining(", ")))
                : Optional.empty();
    }
}
