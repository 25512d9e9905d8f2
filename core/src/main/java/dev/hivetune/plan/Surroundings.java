package dev.hivetune.plan;

import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a query sees from outside: the common tables, and the enclosing block if it may be correlated. */
record Surroundings(Map<String, CommonTable> commonTables, Optional<Scope> outer) {
    static final Surroundings NONE = new Surroundings(Map.of(), Optional.empty());

    /** A common table's query, and the names that its column list gives. */
    record Bound(Relation.Result query, List<String> columns) {}

    /** Bound when it is first read, since Hive lets a common table read one that is written after it. */
    static final class CommonTable {
        private final Supplier<Bound> binding;
        private final Optional<CommonTable> hidden;
        private Optional<Bound> bound = Optional.empty();
        private boolean started;

        private CommonTable(Supplier<Bound> binding, Optional<CommonTable> hidden) {
            this.binding = binding;
            this.hidden = hidden;
        }

        /** Inside itself, its name means whatever it hides. */
        private Optional<Bound> resolved() {
            if (!started) {
                started = true;
                bound = Optional.of(binding.get());
            }
            return bound.or(() -> hidden.flatMap(CommonTable::resolved));
        }
    }

    /** After a WITH clause, all of whose tables get bound. */
    Surroundings with(List<Query.CommonTable> tables, QueryBinder binder) {
        Map<String, CommonTable> visible = new HashMap<>(commonTables);
        Surroundings siblings = new Surroundings(visible, Optional.empty());
        List<CommonTable> added = new ArrayList<>();
        for (Query.CommonTable table : tables) {
            CommonTable common = new CommonTable(
                    () -> new Bound(binder.query(table.query(), siblings), Name.keys(table.columns())),
                    Optional.ofNullable(visible.get(table.name().key())));
            visible.put(table.name().key(), common);
            added.add(common);
        }
        added.forEach(CommonTable::resolved);
        return new Surroundings(visible, outer);
    }

    Surroundings inside(Optional<Scope> enclosing) {
        return new Surroundings(commonTables, enclosing);
    }

    Optional<Bound> commonTable(String name) {
        return Optional.ofNullable(commonTables.get(name)).flatMap(CommonTable::resolved);
    }
}
