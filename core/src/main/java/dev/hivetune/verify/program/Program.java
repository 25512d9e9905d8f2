package dev.hivetune.verify.program;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.typed.Divergences;
import dev.hivetune.syntax.Position;
import dev.hivetune.verify.result.Outcome;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled script: its queries in order, and what it leaves in the permanent tables. */
public final class Program {
    /** A query whose rows go to the client or to a directory. */
    record Shown(String subject, Plan plan) {}

    /** Where Spark may compute another value than the embedded engine. */
    public record Doubt(Position position, Divergences.Divergence divergence) {}

    private final Position start;
    private final List<Doubt> doubts;
    private final List<Shown> shown;
    private final List<TableContent> written;
    private final Map<TableName, Optional<TableContent>> permanent;
    private final Map<TableName, TableContent> temporary;
    private final PartitionRepairs repairs;

    /** The first statement that only a test can follow. */
    private final Optional<Unverifiable> incomparable;

    private final MemoryTables memory;
    private final Optional<Unverifiable> orderHazard;

    /** {@code permanent} has the tables that the script changes; one that it drops is empty. {@code temporary} has those of its temporary tables that count too. */
    Program(
            Position start,
            List<Shown> shown,
            List<TableContent> written,
            Map<TableName, Optional<TableContent>> permanent,
            Map<TableName, TableContent> temporary,
            PartitionRepairs repairs,
            Optional<Unverifiable> incomparable,
            List<Doubt> doubts,
            MemoryTables memory) {
        this.doubts = doubts;
        this.start = start;
        this.shown = shown;
        this.written = written;
        this.permanent = permanent;
        this.temporary = temporary;
        this.repairs = repairs;
        this.incomparable = incomparable;
        this.memory = memory;
        this.orderHazard = plans().stream()
                .flatMap(plan -> Steps.all(plan.typed()).stream()
                        .flatMap(step -> RowOrder.hazard(step).stream())
                        .map(cause -> new Unverifiable(plan.position(), cause)))
                .findFirst();
    }

    public List<Plan> plans() {
        return Stream.concat(
                        written.stream().map(content -> ((TableContent.Written) content.origin()).plan()),
                        shown.stream().map(Shown::plan))
                .toList();
    }

    /** The first thing that might make the answer depend on row order, and where. */
    public Optional<Unverifiable> orderHazard() {
        return orderHazard;
    }

    /** Throws {@link Unverifiable} if they differ in what no search can see. */
    public void requireComparableWith(Program other) {
        incomparable.or(() -> other.incomparable).ifPresent(statement -> {
            throw statement;
        });
        repairs.requireSameIn(other.repairs);
        other.repairs.requireSameIn(repairs);
    }

    public List<Doubt> doubts() {
        return doubts;
    }

    public Position start() {
        return start;
    }

    public boolean writes(TableName table) {
        return permanent.containsKey(table);
    }

    /** The partition keys that its writes into an input table give. */
    public List<List<@Nullable Object>> partitionsWritten(TableName table) {
        List<List<@Nullable Object>> keys = new ArrayList<>();
        Optional<TableContent> content = permanent.getOrDefault(table, Optional.empty());
        while (content.isPresent() && content.get().origin() instanceof TableContent.Written write) {
            keys.add(write.fixedKeys());
            content = Optional.of(write.before());
        }
        return keys;
    }

    /** Throws {@link Unverifiable} if a query fails. */
    public Outcome run(Database database, RowOrder order) {
        Map<TableContent, List<Row>> rows = new HashMap<>();
        List<Output> yielded = new ArrayList<>();
        Function<TableContent, List<Row>> rowsOf = content -> content.origin() instanceof TableContent.Input input
                ? database.rows(input.table())
                : rows.getOrDefault(content, List.of());
        Function<Plan, Output> run = plan -> {
            plan.reads().forEach(content -> memory.load(content, rowsOf.apply(content)));
            Output output = plan.run(order);
            yielded.add(output);
            return output;
        };
        for (TableContent content : written) {
            TableContent.Written write = (TableContent.Written) content.origin();
            rows.put(
                    content,
                    content.after(
                            write,
                            rowsOf.apply(write.before()),
                            run.apply(write.plan()).rows()));
        }
        Map<String, Output> outputs = new LinkedHashMap<>();
        // A table that only the other script writes must come out of this one as it went in.
        database.tables()
                .forEach(table ->
                        outputs.put("table " + table.name(), Output.unordered(table.shape(), database.rows(table))));
        permanent.forEach((name, content) -> content.ifPresentOrElse(
                last -> outputs.put("table " + name, Output.unordered(last.shape(), rowsOf.apply(last))),
                () -> outputs.remove("table " + name)));
        temporary.forEach((name, last) ->
                outputs.put("temporary table " + name, Output.unordered(last.shape(), rowsOf.apply(last))));
        shown.forEach(result -> outputs.put(result.subject(), run.apply(result.plan())));
        return new Outcome(
                outputs, yielded.stream().anyMatch(output -> !output.rows().isEmpty()));
    }
}
