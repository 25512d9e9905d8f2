package dev.hivetune.verify.program;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import dev.hivetune.verify.table.Inputs;
import dev.hivetune.verify.table.RowType;
import dev.hivetune.verify.table.SchemaInference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which content each table's name stands for, as a script goes on. */
final class Contents {
    private final Inputs inputs;
    private final MemoryTables memory;
    private final Catalog catalog;
    private final Map<TableName, Optional<TableContent>> permanent = new LinkedHashMap<>();
    private final Map<TableName, TableContent> temporary = new HashMap<>();
    private final Set<TableName> startEmpty = new HashSet<>();
    private final Set<TableName> external = new HashSet<>();
    private final Set<TableName> created = new HashSet<>();
    private final List<TableContent> written = new ArrayList<>();
    private final Map<TableName, Integer> loads = new HashMap<>();
    private final PartitionRepairs repairs = new PartitionRepairs();

    Contents(Inputs inputs, MemoryTables memory, Catalog catalog) {
        this.inputs = inputs;
        this.memory = memory;
        this.catalog = catalog;
    }

    /** The permanent tables that the script has changed; one that it has dropped is empty. */
    Map<TableName, Optional<TableContent>> permanent() {
        return permanent;
    }

    Map<TableName, TableContent> temporary() {
        return temporary;
    }

    /** In the order of the writes. */
    List<TableContent> written() {
        return written;
    }

    PartitionRepairs repairs() {
        return repairs;
    }

    boolean hasKnownColumns(TableName name) {
        return temporary.containsKey(name) || SchemaInference.isComplete(catalog.find(name));
    }

    boolean isDropped(TableName name) {
        return permanent.containsKey(name) && permanent.get(name).isEmpty();
    }

    /** Gives the empty content that a CREATE TABLE AS starts from. */
    TableContent create(TableName name, Statement.CreateTable create) {
        TableContent empty = new TableContent(shapeOf(name, create.span()), new TableContent.Empty());
        created.add(name);
        if (create.external() && !create.temporary()) {
            external.add(name);
        }
        if (create.temporary()) {
            repairs.use(name, create.span());
            temporary.put(name, empty);
        } else if (create.query().isEmpty() && (create.external() || create.ifNotExists() || !isDropped(name))) {
            // It says what a table looks like. Unless the script fills it, or must find it empty, it is an input.
            permanent.remove(name);
            inputs.constrain(name, create.allConstraints());
            if (!create.external() && !create.ifNotExists()) {
                startEmpty.add(name);
            }
        } else {
            repairs.use(name, create.span());
            permanent.put(name, Optional.of(empty));
        }
        return empty;
    }

    /** A view has no content. */
    void createView(TableName name) {
        created.add(name);
        permanent.remove(name);
    }

    /** What the script drops for good was there before it, unless it is the script's own and no DDL knows it. */
    void declareDropped() {
        permanent.keySet().stream()
                .filter(name -> isDropped(name) && (!created.contains(name) || inputs.isDeclared(name)))
                .forEach(inputs::exists);
    }

    /** The files of an external table outlive it, which is how scripts export rows. */
    void drop(TableName name) {
        if (temporary.remove(name) == null) {
            if (external.remove(name)
                    && permanent.getOrDefault(name, Optional.empty()).isPresent()) {
                permanent.put(new TableName(name.database(), name.name() + " (dropped)"), permanent.get(name));
            }
            permanent.put(name, Optional.empty());
        }
    }

    /** Even a table that was just made may find old partitions in its folder. */
    void repair(TableName name, Utility.CheckPartitions check, Position position) {
        startEmpty.remove(name);
        repairs.repair(name, check, position);
    }

    /** A table that has neither DDL nor a reader only loses its name. */
    void rename(TableName from, TableName to, Span use) {
        if (temporary.containsKey(from)) {
            temporary.put(to, temporary.remove(from));
            return;
        }
        if (hasKnownColumns(from) || permanent.containsKey(from)) {
            permanent.put(to, Optional.of(read(from, use)));
        }
        created.add(to);
        permanent.put(from, Optional.empty());
    }

    /** The input that stands for the file of a table's next LOAD. */
    TableContent nextFileFor(TableName table, RowType shape, Span use) {
        int number = loads.merge(table, 1, Integer::sum);
        return input(new TableName(table.database(), table.name() + " (file " + number + ")"), shape, use);
    }

    void truncate(TableName name, Span use) {
        store(name, new TableContent(read(name, use).shape(), new TableContent.Empty()));
    }

    void write(TableName name, TableContent.Written write) {
        TableContent content = new TableContent(write.before().shape(), write);
        written.add(content);
        store(name, content);
    }

    /** What an INSERT finds in its table. */
    TableContent beforeWrite(TableName name, RowType shape, Span use) {
        repairs.use(name, use);
        if (temporary.containsKey(name) || permanent.containsKey(name)) {
            return read(name, use);
        }
        return startEmpty.contains(name) ? new TableContent(shape, new TableContent.Empty()) : input(name, shape, use);
    }

    TableContent read(TableName name, Span use) {
        repairs.use(name, use);
        if (temporary.containsKey(name)) {
            return temporary.get(name);
        }
        return permanent.containsKey(name)
                ? permanent.get(name).orElseThrow(() -> new Refusal(use, name + " has been dropped"))
                : input(name, shapeOf(name, use), use);
    }

    private void store(TableName name, TableContent content) {
        if (temporary.replace(name, content) == null) {
            permanent.put(name, Optional.of(content));
        }
    }

    RowType shapeOf(TableName name, Span use) {
        if (!SchemaInference.isComplete(catalog.find(name))) {
            throw new Refusal(use, "the columns of " + name + " are not known; give its DDL with --schema");
        }
        return RowType.of(catalog.find(name));
    }

    private TableContent input(TableName name, RowType shape, Span use) {
        if (!inputs.require(name, shape).equals(shape)) {
            throw new Refusal(use, name + " is declared twice, with different columns");
        }
        return memory.input(name, shape);
    }
}
