package dev.hivetune.rules.repeat;

import static java.util.stream.Collectors.joining;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.ColumnRoles;
import dev.hivetune.plan.properties.DuplicateRows;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.build.RollUp;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A table with a row for each day and group, from which a query could get what it now aggregates from raw rows.
 *
 * @param filters the query's conditions on the table alone, but for those on its day
 */
record DailySummary(
        ScriptStatement statement,
        Relation.Scan scan,
        DayWindow window,
        List<String> keys,
        List<String> measures,
        List<Expression> filters) {
    /** With more, the summary would hardly be smaller than the table. */
    private static final int MOST_KEYS = 8;

    /** Empty unless the rows of the scan, which is in this block, go to one aggregate that can be added up by days. */
    static Optional<DailySummary> of(
            ScriptStatement statement, Relation.Block block, Relation.Scan scan, DayWindow window) {
        List<Relation.Block> path = pathToAggregate(block, statement);
        if (path.isEmpty()) {
            return Optional.empty();
        }
        Relation.Block aggregate = path.get(path.size() - 1);
        List<Expression.Call> calls = aggregate.resultCalls().stream()
                .filter(statement.functions()::isGroupAggregate)
                .toList();
        Bindings bindings = statement.bindings();
        Lineage lineage = new Lineage(bindings);
        JoinGraph graph = new JoinGraph(statement.bound(), block);
        Column day = bindings.column(window.column()).orElseThrow();
        List<Expression> filters = Conditions.ofWhere(block.syntax()).stream()
                .filter(filter -> graph.readsOnly(scan, filter)
                        && !lineage.ingredients(filter).contains(day))
                .toList();
        List<Expression> keyed = new ArrayList<>(Blocks.distinctBy(aggregate));
        keyed.replaceAll(key -> GroupByPositions.resolve(key, aggregate.syntax(), statement.settings())
                .orElse(key));
        path.forEach(step -> keyed.addAll(Conditions.ofWhereAndOn(step)));
        keyed.removeAll(filters);
        if (restatesDays(statement)
                && lineage.ingredients(columnsIn(Blocks.distinctBy(aggregate), bindings))
                        .contains(day)) {
            return Optional.empty();
        }
        Set<String> measures = new LinkedHashSet<>();
        for (Expression.Call call : calls) {
            measures.addAll(partialsOf(
                    call,
                    keyed,
                    name -> lineage.root(name)
                            .filter(root -> graph.ownerOf(root).orElse(null) == scan)));
        }
        List<Column> keys = keyed.stream()
                .flatMap(key -> lineage.ingredients(key).stream().sorted(Comparator.comparing(Column::name)))
                .filter(column -> !column.equals(day) && graph.ownerOf(column).orElse(null) == scan)
                .distinct()
                .toList();
        boolean isSmaller =
                keys.size() <= MOST_KEYS && keys.stream().noneMatch(new ColumnRoles(statement.properties())::isMoment);
        return isSmaller
                        && calls.stream().map(Expression.Call::name).allMatch(RollUp.FUNCTIONS::contains)
                        && !(keys.isEmpty() && measures.isEmpty())
                ? Optional.of(new DailySummary(
                        statement,
                        scan,
                        window,
                        keys.stream()
                                .flatMap(key -> partsRead(key, keyed, lineage))
                                .toList(),
                        List.copyOf(measures),
                        filters))
                : Optional.empty();
    }

    /** A job that writes each day to a partition of its own is a backfill, or means to take in late rows. */
    private static boolean restatesDays(ScriptStatement statement) {
        return statement.syntax() instanceof Statement.Insert insert
                && insert.branches().stream()
                        .anyMatch(branch -> branch.destination() instanceof Destination.IntoTable table
                                && !table.dynamicPartitionKeys().isEmpty());
    }

    private static List<Column> columnsIn(List<Expression> expressions, Bindings bindings) {
        return expressions.stream()
                .flatMap(bindings::referencesIn)
                .map(Reference::column)
                .toList();
    }

    /** Of a struct, only the fields that some expressions are made from. */
    private static Stream<String> partsRead(Column key, List<Expression> expressions, Lineage lineage) {
        Stream<Expression> definitions = lineage.ingredients(columnsIn(expressions, lineage.bindings())).stream()
                .flatMap(column -> column.origin() instanceof Origin.Computed computed
                        ? Stream.of(computed.expression())
                        : Stream.empty());
        List<String> fields = Stream.concat(expressions.stream(), definitions)
                .flatMap(Expression::descendants)
                .flatMap(part -> part instanceof Expression.Field field
                                && lineage.root(field.base()).equals(Optional.of(key))
                        ? Stream.of(key.name() + "." + field.name().key())
                        : Stream.empty())
                .distinct()
                .sorted()
                .toList();
        return fields.isEmpty() ? Stream.of(key.name()) : fields.stream();
    }

    /** The block and those above it, up to the first that groups. Empty if anything else gets their rows one by one. */
    private static List<Relation.Block> pathToAggregate(Relation.Block start, ScriptStatement statement) {
        List<Relation.Block> path = new ArrayList<>();
        for (Relation at = start; ; ) {
            if (at instanceof Relation.Block block) {
                path.add(block);
                if (Blocks.aggregates(block, statement.functions())) {
                    return path;
                } else if (Blocks.hasWindow(block)) {
                    return List.of();
                } else if (block.syntax().projection().distinct()) {
                    return path;
                }
            }
            List<Relation> readers = statement.properties().readers().of(at);
            if (readers.size() != 1 || at.arrangement().limit().isPresent()) {
                return List.of();
            }
            at = readers.get(0);
        }
    }

    /** What each day must keep for an aggregate. Where that is the values themselves, they are added to {@code keyed}. */
    private static List<String> partialsOf(
            Expression.Call call, List<Expression> keyed, Function<Expression, Optional<Column>> stored) {
        Optional<String> column = call.children().size() == 1 && !call.distinct()
                ? stored.apply(call.children().get(0)).map(Column::name)
                : Optional.empty();
        if (column.isEmpty()) {
            keyed.addAll(call.children());
            return DuplicateRows.areIgnoredBy(call) ? List.of() : List.of("count(*) AS row_count");
        }
        return (call.name().equals("avg") ? Stream.of("sum", "count") : Stream.of(call.name()))
                .map(function -> "%s(%s) AS %2$s_%1$s".formatted(function, column.get()))
                .toList();
    }

    String tableName() {
        return text(scan.syntax().name().span());
    }

    /** The statement that fills one day, on one line. */
    String sketch() {
        String day = statement.bindings().column(window.column()).orElseThrow().name();
        String today = text(window.anchor().span());
        String table = text(scan.syntax().span());
        String where = Stream.concat(
                        Stream.of(day + " = " + today),
                        filters.stream()
                                .map(filter -> Conditions.is(filter, Operator.OR)
                                        ? "(" + text(filter.span()) + ")"
                                        : text(filter.span())))
                .collect(joining(" AND "));
        return "INSERT OVERWRITE TABLE %s_daily PARTITION (%s = %s) SELECT %s FROM %s WHERE %s%s"
                .formatted(
                        tableName().replace("`", ""),
                        day,
                        window.anchor().children().isEmpty() && !(window.anchor() instanceof Expression.Call)
                                ? today
                                : "…",
                        Stream.concat(keys.stream(), measures.stream()).collect(joining(", ")),
                        table,
                        where,
                        keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys));
    }

    private String text(Span span) {
        return Excerpt.of(statement.source(), span);
    }
}
