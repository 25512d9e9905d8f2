package dev.hivetune.engine.local.query;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Optional;

/** Compiles queries against a catalog as it stands. What cannot be run exactly ends in a {@link Refusal}. */
public record QueryCompiler(DuckSession session, TableSource tables, Catalog catalog, Environment environment) {
    public CompiledQuery compile(Query query) {
        return compile(List.of(), query, Optional.empty());
    }

    /**
     * Compiles the query of an INSERT.
     *
     * @param with the common tables written before an INSERT
     * @param targets the types that an INSERT stores the columns as
     */
    public CompiledQuery compile(List<Query.CommonTable> with, Query query, Optional<List<HiveType>> targets) {
        return Optional.<CompiledQuery>empty()
                .orElseThrow(() -> new Refusal(query.span(), "queries cannot be run yet"));
    }
}
