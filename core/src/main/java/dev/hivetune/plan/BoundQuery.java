package dev.hivetune.plan;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.function.Function;

/** One query on its own, with its names resolved. */
public record BoundQuery(Relation.Result result, Bindings bindings) {
    /**
     * Binds a query that may read CTEs written before it.
     *
     * @param names is given the bindings, which grow as binding goes on
     */
    public static BoundQuery of(
            List<Query.Cte> with, Query query, Catalog catalog, Function<Bindings, GeneratedNames> names) {
        Bindings bindings = new Bindings();
        QueryBinder binder = new QueryBinder(catalog, bindings, names.apply(bindings));
        return new BoundQuery(binder.query(query, EnclosingScope.NONE.with(with, binder)), bindings);
    }
}
