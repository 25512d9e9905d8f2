package dev.hivetune.generate.dedup;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.generate.GenerationException;
import dev.hivetune.generate.KnownTables;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Keeps one row for each key, in the cheapest form that is right: DISTINCT where all columns are keys, GROUP BY where no
 * two other columns must come from one row, and otherwise {@code row_number}. The result does not depend on the order of
 * the input, nor on the Hive.
 */
public final class Deduplication {
    private static final String INDENT = "  ";
    private static final Style STYLE = new Style(true, false, INDENT, "\n");
    private static final int LINE_WIDTH = 100;

    /** Enough for every reducer to get some, and few enough that adding up their sizes costs nothing. */
    private static final int BUCKETS = 1024;

    private record ExplainedQuery(String explanation, Sql query) {}

    private final KnownTables tables;
    private final DedupRequest request;
    private final DedupInput input;
    private final DedupColumns columns;

    public Deduplication(KnownTables tables, DedupRequest request) {
        this.tables = tables;
        this.request = request;
        this.input = DedupInput.of(tables, request);
        this.columns = DedupColumns.of(request, input);
    }

    public String script() {
        ExplainedQuery form = cheapestQuery();
        Optional<DedupTarget> target = request.output().map(output -> new DedupTarget(tables, request, output));
        List<String> order = target.map(table -> table.order(columns.result())).orElse(columns.result());
        List<Sql> insert = target.stream().map(DedupTarget::clause).map(Sql::of).toList();
        List<Sql> statement = new ArrayList<>();
        if (columns.surrogateKey().isPresent()) {
            statement.add(numbering(form.query()));
            statement.addAll(insert);
            statement.add(numbered(columns.surrogateKey().get(), order));
        } else {
            statement.addAll(insert);
            statement.add(order.equals(columns.result()) ? form.query() : selectFrom(order, form.query(), "kept"));
        }
        return Comments.line(form.explanation())
                + columns.surrogateKey()
                        .map(name -> Comments.line(name + " counts from 1: " + BUCKETS
                                + " buckets are numbered side by side, each after the rows of those before it."))
                        .orElse("")
                + Sql.stack(statement).render("", "\n") + ";\n";
    }

    private ExplainedQuery cheapestQuery() {
        List<String> ofKeptRow = columns.ofKeptRow();
        if (ofKeptRow.isEmpty()
                && columns.collected().isEmpty()
                && columns.aggregates().isEmpty()) {
            return new ExplainedQuery(
                    "Keeps each distinct row once. NULLs count as equal.",
                    Sql.stack(List.of(clause("SELECT DISTINCT ", quoted(columns.selected())), input.from())));
        }
        String each =
                "One row for each " + String.join(", ", columns.keys()) + ", where NULL is a value like any other";
        return ofKeptRow.isEmpty() || isExtreme(ofKeptRow)
                ? new ExplainedQuery(each + ".", grouped())
                : new ExplainedQuery(
                        each + ". "
                                + (columns.order().isEmpty()
                                        ? "With no order given, the smallest row is kept."
                                        : "Of rows that tie, the smallest is kept."),
                        ranked());
    }

    /** One column, ordered by itself with NULLs last, is its own minimum or maximum. */
    private boolean isExtreme(List<String> ofKeptRow) {
        return ofKeptRow.size() == 1
                && !input.nested().contains(ofKeptRow.get(0))
                && columns.order().stream()
                        .limit(1)
                        .allMatch(first -> first.column().equals(ofKeptRow.get(0)) && !first.nullsFirst());
    }

    private Sql grouped() {
        boolean descending = columns.order().stream().limit(1).anyMatch(DedupColumns.Ordering::descending);
        List<String> items = items("", column -> (descending ? "max(" : "min(") + column + ") AS " + column);
        return Sql.stack(List.of(clause("SELECT ", items), input.from(), clause("GROUP BY ", quoted(columns.keys()))));
    }

    private Sql ranked() {
        String partition = "PARTITION BY " + Name.quotedList(columns.keys());
        String rank = freshColumn("row_in_key");
        List<Sql> items = new ArrayList<>(items(" OVER (" + partition + ")", column -> column).stream()
                .map(Sql::of)
                .toList());
        items.add(Sql.stack(List.of(
                Sql.of("row_number() OVER ("),
                Sql.of(INDENT + partition),
                clause("ORDER BY ", totalOrder()).indent(INDENT),
                Sql.of(") AS " + rank))));
        Sql inner = Sql.stack(List.of(Sql.of("SELECT ").then(Sql.column(items)), input.from()));
        return Sql.stack(
                List.of(selectFrom(columns.withoutSurrogateKey(), inner, "ranked"), Sql.of("WHERE " + rank + " = 1")));
    }

    private List<String> items(String over, UnaryOperator<String> ofKeptRow) {
        Stream<String> selected = columns.selected().stream().map(column -> {
            String name = Name.quoted(column);
            if (columns.collected().contains(column)) {
                return "sort_array(collect_set(" + name + ")" + over + ") AS " + name;
            }
            return columns.keys().contains(column) ? name : ofKeptRow.apply(name);
        });
        return Stream.concat(
                        selected,
                        columns.aggregates().stream()
                                .map(aggregate -> aggregate.call() + over + " AS " + Name.quoted(aggregate.name())))
                .toList();
    }

    /** Rows that still tie are equal in every kept column. Hive cannot order by a map or a struct, only by its hash. */
    private List<String> totalOrder() {
        Set<String> ordered =
                columns.order().stream().map(DedupColumns.Ordering::column).collect(toSet());
        Stream<String> tieBreakers = columns.ofKeptRow().stream()
                .filter(column -> !ordered.contains(column))
                .map(column -> input.nested().contains(column)
                        ? "isnull(%1$s), hash(%1$s)".formatted(Name.quoted(column))
                        : new DedupColumns.Ordering(column, false, false).sql());
        return Stream.concat(columns.order().stream().map(DedupColumns.Ordering::sql), tieBreakers)
                .toList();
    }

    /** The only window without PARTITION BY runs over the buckets' sizes. */
    private Sql numbering(Sql kept) {
        input.nondeterminism().ifPresent(nondeterminism -> {
            throw new GenerationException("--surrogate-key reads the input twice, and " + nondeterminism
                    + " may give different rows the second time; store the input in a table first");
        });
        String bucket = freshColumn("bucket");
        String hash = "pmod(hash(" + Name.quotedList(columns.keys()) + "), " + BUCKETS + ") AS " + bucket;
        List<String> items = Stream.concat(quoted(columns.withoutSurrogateKey()).stream(), Stream.of(hash))
                .toList();
        return Sql.stack(List.of(
                Sql.of("WITH `hivetune_rows` AS ("),
                Sql.stack(List.of(clause("SELECT ", items), from(kept, "kept"))).indent(INDENT),
                Sql.of("), `hivetune_starts` AS ("),
                Sql.of(INDENT
                        + "SELECT %1$s, sum(`size`) OVER (ORDER BY %1$s) - `size` AS `rows_before`".formatted(bucket)),
                Sql.of(INDENT
                        + "FROM (SELECT %1$s, count(*) AS `size` FROM `hivetune_rows` GROUP BY %1$s) `sizes`"
                                .formatted(bucket)),
                Sql.of(")")));
    }

    /**
     * Every row has its bucket. The join is an outer one so that Hive never takes the rows for the small side of a map
     * join, where Hive 4's vectorized code fails on an array, a map or a struct. The running sum stands for
     * row_number because Hive 3 cannot vectorize it: its vectorized cast of the result to an INT column gives 0.
     */
    private Sql numbered(String key, List<String> order) {
        String bucket = freshColumn("bucket");
        String keys = columns.keys().stream()
                .map(column -> "r." + Name.quoted(column) + " NULLS LAST")
                .collect(joining(", "));
        List<String> items = order.stream()
                .map(column -> column.equals(key)
                        ? "s.`rows_before` + sum(1) OVER (PARTITION BY r." + bucket + " ORDER BY " + keys
                                + " ROWS UNBOUNDED PRECEDING) AS " + Name.quoted(key)
                        : "r." + Name.quoted(column))
                .toList();
        return Sql.stack(List.of(
                clause("SELECT ", items),
                Sql.of("FROM `hivetune_rows` r"),
                Sql.of("LEFT JOIN `hivetune_starts` s ON r.%1$s = s.%1$s".formatted(bucket))));
    }

    /** A name for a column of the script's own. */
    private String freshColumn(String wanted) {
        return Name.quoted(Names.fresh(
                wanted,
                name -> columns.result().contains(name) || input.columns().contains(name)));
    }

    private static Sql selectFrom(List<String> names, Sql query, String alias) {
        return Sql.stack(List.of(clause("SELECT ", quoted(names)), from(query, alias)));
    }

    static Sql from(Sql query, String alias) {
        return STYLE.from(query, Name.quoted(alias));
    }

    private static Sql clause(String keyword, List<String> items) {
        return Sql.of(keyword).then(Sql.list(items.stream().map(Sql::of).toList(), LINE_WIDTH - keyword.length()));
    }

    private static List<String> quoted(List<String> names) {
        return names.stream().map(Name::quoted).toList();
    }
}
