package dev.hivetune.engine.local.query;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compiles queries against a catalog as it stands. What cannot be run exactly ends in a {@link Refusal}. */
public record QueryCompiler(DuckSession session, TableSource tables, Catalog catalog, Environment environment) {
    public CompiledQuery compile(Query query) {
        return compile(List.of(), query, Optional.empty());
    }

    /**
     * Compiles the query of an INSERT.
     *
     * @param with the common tables written before it
     * @param targets the types that it stores the columns as
     */
    public CompiledQuery compile(List<Query.CommonTable> with, Query query, Optional<List<HiveType>> targets) {
        try {
            return compile(session, tables, TypedQuery.of(with, query, targets, catalog, environment));
        } catch (StackOverflowError e) {
            throw new Refusal(query.span(), "the query is nested too deeply");
        }
    }

    /** For a plan that is already typed. */
    public static CompiledQuery compile(DuckSession session, TableSource tables, TypedQuery typed) {
        HiveCalls calls = new HiveCalls(session, typed.functions());
        String sql = new StepWriter(typed, tables, calls).outermost();
        return new CompiledQuery(sql, typed.names(), typed.types(), calls.descriptions(), typed.unpadded());
    }

    /** The plain value of an expression that reads no column, cast to a type. */
    public @Nullable Object constant(Expression expression, HiveType type) {
        return TypedQuery.constant(expression, type, catalog, environment);
    }

    /** SQL for Hive's CAST of a stored value. Throws {@link HiveFailure} if Hive has no such cast. */
    public String cast(HiveType from, HiveType to, String stored) {
        HiveFunctions functions = environment.hiveFunctions(catalog.settings());
        Term cast = functions.cast(new Term.Slot(0, "value", from), to);
        return new TermWriter(new HiveCalls(session, functions), slot -> "(" + stored + ")").sql(cast);
    }
}
