package dev.hivetune.sandbox;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What two scripts leave behind in permanent tables, views and directories. */
public final class Endings {

    /** A side is empty if the table or directory does not exist there. */
    public record Sides(Optional<RowSet> first, Optional<RowSet> second) {}

    private final Reads reads;
    private final ResultShapes shapes;

    Endings(Reads reads, ResultShapes shapes) {
        this.reads = reads;
        this.shapes = shapes;
    }

    /**
     * For everything that either script changed, by name. Old rows that both keep are left out, so that a script which
     * writes one day does not have years compared. A supplier throws {@link CannotRun} if rows are not known.
     */
    public SortedMap<String, Supplier<Sides>> of(State first, State second) {
        SortedMap<String, Supplier<Sides>> endings = new TreeMap<>();
        for (State state : List.of(first, second)) {
            for (TableName name : state.tables().permanent().keySet()) {
                endings.put(name.toString(), () -> sides(first, second, tables -> tables.findLasting(name)));
            }
            for (Directory path : state.tables().directories().keySet()) {
                ModelledRelation missing = new ModelledRelation.Missing(path + " is not written");
                endings.put(
                        path.toString(),
                        () -> sides(
                                first, second, tables -> tables.directories().getOrDefault(path, missing)));
            }
        }
        return endings;
    }

    private Sides sides(State first, State second, Function<Overlay, ModelledRelation> find) {
        ModelledRelation one = find.apply(first.tables()).settled();
        ModelledRelation other = find.apply(second.tables()).settled();
        return new Sides(rows(one, other, first), rows(other, one, second));
    }

    private Optional<RowSet> rows(ModelledRelation content, ModelledRelation other, State state) {
        if (content instanceof ModelledRelation.Missing) {
            return Optional.empty();
        }
        if (content instanceof ModelledRelation.View view) {
            return Optional.of(rows(reads.query(view, state, 0)));
        }
        TableShape shape = content.shape();
        List<String> columns = RowSet.columns(shape.all().size());
        List<Layer> others = other instanceof ModelledRelation.Rows rows ? rows.layers() : List.of();
        List<String> selects = content.rows().layers().stream()
                .flatMap(layer -> unshared(layer, others, shape, columns).stream())
                .toList();
        return Optional.of(new RowSet(reads.union(selects, shape, columns), shape.names(), shape.types()));
    }

    /** Of a stored table that both sides still have, only the partitions that the other side hides. */
    private static Optional<String> unshared(Layer layer, List<Layer> others, TableShape shape, List<String> columns) {
        Optional<Set<Partition>> hiddenThere = others.stream()
                .filter(twin ->
                        twin.origin() instanceof Layer.Stored && twin.origin().equals(layer.origin()))
                .findFirst()
                .map(Layer::hidden);
        return hiddenThere.filter(layer.hidden()::containsAll).isPresent()
                ? Optional.empty()
                : Optional.of(layer.select(shape, columns, hiddenThere));
    }

    private RowSet rows(String query) {
        ResultShapes.Labelled result = shapes.of(query);
        String items = IntStream.range(0, result.labels().size())
                .mapToObj(i -> Name.quoted(result.labels().get(i)) + " AS " + RowSet.column(i))
                .collect(joining(", "));
        return new RowSet(
                "SELECT " + items + " FROM (" + query + ") defined",
                result.labels(),
                result.shape().types());
    }
}
