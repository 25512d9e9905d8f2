package dev.hivetune.engine.local.query;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Optional;

/** Compiles queries against a catalog as it stands. What cannot be run exactly ends in a {@link Refusal}. */
public record QueryCompiler(DuckSession session, TableSource tables, Catalog catalog, Environment environment) {
    /** On a few rows, DuckDB takes far longer to plan and set up a larger expression than Hive's classes to evaluate it. */
    private static final int MOST_TERMS_FOR_FEW_ROWS = 500;

    public CompiledQuery compile(Query query) {
        return compile(List.of(), query, Optional.empty());
    }

    /**
     * Compiles the query of an INSERT.
     *
     * @param with the CTEs written before it
     * @param targets the types that it stores the columns as
     */
    public CompiledQuery compile(List<Query.Cte> with, Query query, Optional<List<HiveType>> targets) {
        return compile(session, tables, TypedQuery.of(with, query, targets, catalog, environment), Long.MAX_VALUE);
    }

    /** For a plan that is already typed, and whose tables are tiny. */
    public static CompiledQuery compileForFewRows(DuckSession session, TableSource tables, TypedQuery typed) {
        return compile(session, tables, typed, MOST_TERMS_FOR_FEW_ROWS);
    }

    private static CompiledQuery compile(
            DuckSession session, TableSource tables, TypedQuery typed, long mostTermsInSql) {
        HiveCalls calls = new HiveCalls(session, typed.functions(), mostTermsInSql);
        String sql = new StepWriter(session, typed, tables, calls).outermost();
        return new CompiledQuery(sql, typed.names(), typed.types(), calls.descriptions(), typed.unpadded());
    }
}
