package dev.hivetune.optimize;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.TableName;
import dev.hivetune.cost.Workload;
import dev.hivetune.optimize.Job.JobQuery;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.target.TargetEngine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Costs the scripts of one file as they are shown to it. */
final class JobBuilder {
    private record Costed(JobQuery query, EngineFamily engine, Job.Basis basis) {}

    /** A shell script's branches may give Hive one statement in several texts. It counts once. */
    private final Map<Span, Costed> byPlace = new HashMap<>();

    private final Set<TableName> tables = new LinkedHashSet<>();
    private final Set<TableName> unmeasured = new LinkedHashSet<>();
    private final Set<TableName> made = new HashSet<>();

    void add(BoundScript script) {
        List<ScriptStatement> running = new ArrayList<>();
        for (ScriptStatement statement : script.statements()) {
            if (statement.runsQuery()
                    && !statement.reads().isEmpty()
                    && !(statement.syntax() instanceof Statement.Explain)) {
                running.add(statement);
                noteTablesOf(statement);
            }
            if (statement.syntax() instanceof Statement.CreateTable create
                    && (create.temporary() || create.query().isPresent())) {
                made.add(statement.resolve(create.name()));
            }
        }
        if (!running.isEmpty()) {
            cost(running);
        }
    }

    /** Empty if no query reads a table. */
    Optional<Job> build(Document document) {
        Job.Basis basis = byPlace.values().stream().anyMatch(costed -> costed.basis() == Job.Basis.STATISTICS)
                ? Job.Basis.STATISTICS
                : Job.Basis.SHAPE;
        List<Costed> comparable = byPlace.values().stream()
                .filter(costed -> costed.basis() == basis)
                .sorted(Comparator.comparingInt(
                                (Costed costed) -> costed.query().place().start())
                        .thenComparingInt(costed -> costed.query().place().end()))
                .toList();
        return comparable.stream()
                .max(Comparator.comparingDouble(JobBuilder::workOf))
                .map(costliest -> new Job(
                        document,
                        costliest.engine(),
                        basis,
                        comparable.stream().map(Costed::query).toList(),
                        tables,
                        unmeasured));
    }

    private void noteTablesOf(ScriptStatement statement) {
        for (TableName table : statement.reads()) {
            if (!made.contains(table)
                    && statement.catalog().find(table).view().isEmpty()
                    && tables.add(table)
                    && !Workload.hasSize(table, statement.statistics())) {
                unmeasured.add(table);
            }
        }
    }

    private void cost(List<ScriptStatement> statements) {
        ScriptStatement first = statements.get(0);
        Workload workload = workloadOf(statements);
        EngineFamily engine = EngineFamily.of(first.settings().target());
        Job.Basis basis = workload.isMeasured() ? Job.Basis.STATISTICS : Job.Basis.SHAPE;
        for (Workload.StatementCost cost : workload.costs()) {
            Span place = first.source().spanInFile(cost.statement().syntax().span());
            byPlace.merge(
                    place,
                    new Costed(new JobQuery(place, cost.effort(), cost.rows(), cost.drivers()), engine, basis),
                    BinaryOperator.maxBy(Comparator.comparingDouble(JobBuilder::workOf)));
        }
    }

    static Workload workloadOf(List<ScriptStatement> statements) {
        ScriptStatement first = statements.get(0);
        return new Workload(
                BoundRewrite.plans(statements),
                first.statistics(),
                TargetEngine.of(first.settings().target()).costs());
    }

    private static double workOf(Costed costed) {
        return costed.query().effort().work();
    }
}
