package dev.hivetune.verify.program;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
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

/** A compiled script: its queries in order, and what it leaves in the lasting tables. */
public final class Program {
    /** A query whose rows go to the client or to a directory. */
    record Shown(String subject, Plan plan) {}

    private final Side side;
    private final List<Shown> shown;
    private final List<Content> written;
    private final Map<TableName, Optional<Content>> lasting;

    private final MemoryTables memory;
    private final Optional<Unverifiable> orderHazard;

    /** {@code lasting} has the tables that the script changes; one that it drops is empty. */
    Program(
            Side side,
            List<Shown> shown,
            List<Content> written,
            Map<TableName, Optional<Content>> lasting,
            MemoryTables memory) {
        this.side = side;
        this.shown = shown;
        this.written = written;
        this.lasting = lasting;

        this.memory = memory;
        this.orderHazard = plans().stream()
                .flatMap(plan -> Steps.all(plan.typed()).stream()
                        .flatMap(step -> RowOrder.hazard(step).stream())
                        .map(cause -> new Unverifiable(plan.position(), cause)))
                .findFirst();
    }

    public List<Plan> plans() {
        return Stream.concat(
                        written.stream().map(content -> ((Content.Written) content.origin()).plan()),
                        shown.stream().map(Shown::plan))
                .toList();
    }

    /** The first thing that might make the answer depend on row order, and where. */
    public Optional<Unverifiable> orderHazard() {
        return orderHazard;
    }

    public Position start() {
        return side.position(side.script().statements().stream()
                .findFirst()
                .map(Statement::span)
                .orElse(Span.at(0)));
    }

    public boolean writes(TableName table) {
        return lasting.containsKey(table);
    }

    /** The partition keys that its writes into an input table give. */
    public List<List<@Nullable Object>> partitionsWritten(TableName table) {
        List<List<@Nullable Object>> keys = new ArrayList<>();
        Optional<Content> content = lasting.getOrDefault(table, Optional.empty());
        while (content.isPresent() && content.get().origin() instanceof Content.Written write) {
            keys.add(write.fixedKeys());
            content = Optional.of(write.before());
        }
        return keys;
    }

    /** Those of the made-up values that SET can give. */
    public Map<String, String> placeholderValues() {
        Map<String, String> values = new LinkedHashMap<>(side.values());
        values.keySet().removeIf(name -> !name.matches("hive(var|conf):[\\w.]+"));
        return values;
    }

    /** Throws {@link Unverifiable} if a query fails. */
    public Outcome run(Database database, RowOrder order) {
        Map<Content, List<Row>> rows = new HashMap<>();
        List<Output> yielded = new ArrayList<>();
        Function<Content, List<Row>> rowsOf = content -> content.origin() instanceof Content.Input input
                ? database.rows(input.table())
                : rows.getOrDefault(content, List.of());
        Function<Plan, Output> run = plan -> {
            plan.reads().forEach(content -> memory.load(content, rowsOf.apply(content)));
            Output output = plan.run(order);
            yielded.add(output);
            return output;
        };
        for (Content content : written) {
            Content.Written write = (Content.Written) content.origin();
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
        lasting.forEach((name, content) -> content.ifPresentOrElse(
                last -> outputs.put("table " + name, Output.unordered(last.shape(), rowsOf.apply(last))),
                () -> outputs.remove("table " + name)));
        shown.forEach(result -> outputs.put(result.subject(), run.apply(result.plan())));
        return new Outcome(
                outputs, yielded.stream().anyMatch(output -> !output.rows().isEmpty()));
    }
}
