package dev.hivetune.verify.program;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.verify.table.Inputs;
import dev.hivetune.verify.table.SchemaInference;
import dev.hivetune.verify.table.Shape;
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
    private final Map<TableName, Optional<Content>> lasting = new LinkedHashMap<>();
    private final Map<TableName, Content> temporary = new HashMap<>();
    private final Set<TableName> startEmpty = new HashSet<>();
    private final Set<TableName> created = new HashSet<>();
    private final List<Content> written = new ArrayList<>();

    Contents(Inputs inputs, MemoryTables memory, Catalog catalog) {
        this.inputs = inputs;
        this.memory = memory;
        this.catalog = catalog;
    }

    /** The lasting tables that the script has changed; one that it has dropped is empty. */
    Map<TableName, Optional<Content>> lasting() {
        return lasting;
    }

    Map<TableName, Content> temporary() {
        return temporary;
    }

    /** In the order of the writes. */
    List<Content> written() {
        return written;
    }

    boolean hasKnownColumns(TableName name) {
        return temporary.containsKey(name) || SchemaInference.isComplete(catalog.find(name));
    }

    boolean isDropped(TableName name) {
        return lasting.containsKey(name) && lasting.get(name).isEmpty();
    }

    /** Gives the empty content that a CREATE TABLE AS starts from. */
    Content create(TableName name, Statement.CreateTable create) {
        Content empty = new Content(shapeOf(name, create.span()), new Content.Empty());
        created.add(name);
        if (create.temporary()) {
            temporary.put(name, empty);
        } else if (create.query().isEmpty() && (create.external() || create.ifNotExists() || !isDropped(name))) {
            // It says what a table looks like. Unless the script fills it, or must find it empty, it is an input.
            lasting.remove(name);
            inputs.constrain(name, create.allConstraints());
            if (!create.external() && !create.ifNotExists()) {
                startEmpty.add(name);
            }
        } else {
            lasting.put(name, Optional.of(empty));
        }
        return empty;
    }

    /** A view has no content. */
    void createView(TableName name) {
        created.add(name);
        lasting.remove(name);
    }

    /** What the script drops for good was there before it, unless it is the script's own and no DDL knows it. */
    void declareDropped() {
        lasting.keySet().stream()
                .filter(name -> isDropped(name) && (!created.contains(name) || inputs.isDeclared(name)))
                .forEach(inputs::exists);
    }

    void drop(TableName name) {
        if (temporary.remove(name) == null) {
            lasting.put(name, Optional.empty());
        }
    }

    void truncate(TableName name, Span use) {
        store(name, new Content(read(name, use).shape(), new Content.Empty()));
    }

    void write(TableName name, Content.Written write) {
        Content content = new Content(write.before().shape(), write);
        written.add(content);
        store(name, content);
    }

    /** What an INSERT finds in its table. */
    Content beforeWrite(TableName name, Shape shape, Span use) {
        if (temporary.containsKey(name) || lasting.containsKey(name)) {
            return read(name, use);
        }
        return startEmpty.contains(name) ? new Content(shape, new Content.Empty()) : input(name, shape, use);
    }

    Content read(TableName name, Span use) {
        if (temporary.containsKey(name)) {
            return temporary.get(name);
        }
        return lasting.containsKey(name)
                ? lasting.get(name).orElseThrow(() -> new Refusal(use, name + " has been dropped"))
                : input(name, shapeOf(name, use), use);
    }

    private void store(TableName name, Content content) {
        if (temporary.replace(name, content) == null) {
            lasting.put(name, Optional.of(content));
        }
    }

    private Shape shapeOf(TableName name, Span use) {
        if (!SchemaInference.isComplete(catalog.find(name))) {
            throw new Refusal(use, "the columns of " + name + " are not known");
        }
        return Shape.of(catalog.find(name));
    }

    private Content input(TableName name, Shape shape, Span use) {
        if (!inputs.require(name, shape).equals(shape)) {
            throw new Refusal(use, "the two scripts declare " + name + " differently");
        }
        return memory.input(name, shape);
    }
}
