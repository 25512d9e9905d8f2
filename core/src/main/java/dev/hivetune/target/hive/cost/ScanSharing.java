package dev.hivetune.target.hive.cost;

import static java.util.stream.Collectors.groupingBy;

import dev.hivetune.catalog.TableName;
import dev.hivetune.cost.Remark;
import dev.hivetune.cost.StatementReading;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.cost.WorkStep;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tez from Hive 3 on reads a table once for several scans, but only within one statement, only for the same partitions,
 * and not for scans that feed a union at once or through one shuffle.
 */
final class ScanSharing {
    /** Scans with equal passes are served by one. */
    record Pass(int statement, Set<String> partitions) {}

    private record Read(WorkStep step, double bytes, Optional<Pass> pass, String reason) {}

    private final WorkPlan plan;
    private final Map<TableName, List<Read>> reads = new LinkedHashMap<>();
    private int statements;

    ScanSharing(WorkPlan plan) {
        this.plan = plan;
    }

    /** The scans that are too near a union to be shared. */
    static Set<Relation> feedingUnions(StatementReading reading) {
        record Visit(Relation relation, int shuffles) {}
        IdentityHashMap<Relation, Integer> nearest = new IdentityHashMap<>();
        Deque<Visit> pending = new ArrayDeque<>();
        reading.statement().relations().stream()
                .filter(Relation.SetOperation.class::isInstance)
                .forEach(union -> pending.add(new Visit(union, 0)));
        while (!pending.isEmpty()) {
            Visit next = pending.pop();
            if (next.shuffles() < nearest.getOrDefault(next.relation(), 2)) {
                nearest.put(next.relation(), next.shuffles());
                int below = next.shuffles()
                        + (next.relation() instanceof Relation.Block block ? shuffles(block, reading) : 0);
                next.relation().inputs().forEach(input -> pending.add(new Visit(input, below)));
            }
        }
        return nearest.keySet();
    }

    private static int shuffles(Relation.Block block, StatementReading reading) {
        return (reading.aggregates(block) || block.syntax().projection().distinct() ? 1 : 0)
                + (Blocks.hasWindow(block) ? 1 : 0);
    }

    /** A number for the next statement. */
    int nextStatement() {
        return statements++;
    }

    /** {@code pass} is empty for a scan that cannot be shared. */
    void add(Relation.Scan scan, WorkStep step, double bytes, Optional<Pass> pass, HiveOptimizer hive) {
        reads.computeIfAbsent(scan.name(), first -> new ArrayList<>())
                .add(new Read(
                        step,
                        bytes,
                        pass,
                        hive.title() + " on Tez already shares the scans of "
                                + scan.name().name() + " within a statement"));
    }

    void finish() {
        for (List<Read> ofTable : reads.values()) {
            Map<Pass, List<Read>> passes = ofTable.stream()
                    .filter(read -> read.pass().isPresent())
                    .collect(groupingBy(read -> read.pass().orElseThrow()));
            for (List<Read> shared : passes.values()) {
                share(shared);
                if (shared.size() == ofTable.size()) {
                    shared.forEach(
                            read -> plan.add(Remark.of(read.step(), Remark.Force.EXPLAINS_STAGING, read.reason())));
                }
            }
        }
    }

    /** The widest scan does the reading for all. */
    private void share(List<Read> shared) {
        Read widest = Collections.max(shared, Comparator.comparingDouble(Read::bytes));
        plan.runOnce(widest.step());
        shared.stream().filter(read -> !read.equals(widest)).forEach(read -> plan.waive(read.step()));
        plan.merge(shared.stream().map(Read::step).toList());
    }
}
