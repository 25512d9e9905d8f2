package dev.hivetune.target.hive.cost;

import dev.hivetune.catalog.TableName;
import dev.hivetune.cost.Remark;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.cost.WorkStep;
import dev.hivetune.plan.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tez from Hive 3 on reads a table once for several scans, but only within one statement, only for the same partitions,
 * and not for scans that feed a union.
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

    /** The widest scan of a pass does the reading for all. */
    void finish() {
        for (List<Read> ofTable : reads.values()) {
            Map<Pass, Read> widest = new HashMap<>();
            for (Read read : ofTable) {
                read.pass().ifPresent(pass -> widest.merge(pass, read, this::wider));
            }
            if (widest.size() == 1
                    && ofTable.stream().allMatch(read -> read.pass().isPresent())) {
                // One remark for each scan, so that a form with fewer scans has fewer.
                ofTable.stream()
                        .skip(1)
                        .forEach(
                                read -> plan.add(Remark.of(read.step(), Remark.Force.EXPLAINS_STAGING, read.reason())));
            }
        }
    }

    private Read wider(Read one, Read other) {
        boolean isFirst = one.bytes() >= other.bytes();
        plan.waive(isFirst ? other.step() : one.step());
        return isFirst ? one : other;
    }
}
