package dev.hivetune.plan;

import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a query sees from outside: the CTEs, and the enclosing block if it may be correlated. */
record EnclosingScope(Map<String, Cte> ctes, Optional<Scope> outer) {
    static final EnclosingScope NONE = new EnclosingScope(Map.of(), Optional.empty());

    /** A CTE's query, and the names that its column list gives. */
    record Bound(Relation.Result query, List<String> columns) {}

    /** Bound when it is first read, since Hive lets a CTE read one that is written after it. */
    static final class Cte {
        private final Supplier<Bound> binding;
        private final Optional<Cte> hidden;
        private Optional<Bound> bound = Optional.empty();
        private boolean started;

        private Cte(Supplier<Bound> binding, Optional<Cte> hidden) {
            this.binding = binding;
            this.hidden = hidden;
        }

        /** Inside itself, its name means whatever it hides. */
        private Optional<Bound> resolved() {
            if (!started) {
                started = true;
                bound = Optional.of(binding.get());
            }
            return bound.or(() -> hidden.flatMap(Cte::resolved));
        }
    }

    /** After a WITH clause, all of whose tables get bound. */
    EnclosingScope with(List<Query.Cte> tables, QueryBinder binder) {
        Map<String, Cte> visible = new HashMap<>(ctes);
        EnclosingScope siblings = new EnclosingScope(visible, Optional.empty());
        List<Cte> added = new ArrayList<>();
        for (Query.Cte table : tables) {
            Cte cte = new Cte(
                    () -> new Bound(binder.query(table.query(), siblings), Name.keys(table.columns())),
                    Optional.ofNullable(visible.get(table.name().key())));
            visible.put(table.name().key(), cte);
            added.add(cte);
            if (!binder.dialect().hasForwardCtes()) {
                cte.resolved();
            }
        }
        added.forEach(Cte::resolved);
        return new EnclosingScope(visible, outer);
    }

    EnclosingScope inside(Optional<Scope> enclosing) {
        return new EnclosingScope(ctes, enclosing);
    }

    Optional<Bound> cte(String name) {
        return Optional.ofNullable(ctes.get(name)).flatMap(Cte::resolved);
    }
}
