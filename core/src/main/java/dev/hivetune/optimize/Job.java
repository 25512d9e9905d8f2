package dev.hivetune.optimize;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.TableName;
import dev.hivetune.cost.CostDriver;
import dev.hivetune.cost.Effort;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Span;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * A file that runs queries, and what the cost model makes of them.
 *
 * @param document with its spelling repaired, which moves no line
 * @param queries in the order of the file; one at least
 * @param tables the permanent tables that it reads and does not make
 * @param unmeasured those of them whose size no statistics give
 */
public record Job(
        Document document,
        EngineFamily engine,
        Basis basis,
        List<JobQuery> queries,
        Set<TableName> tables,
        Set<TableName> unmeasured) {
    /** A reason is worth giving if it stands for this share of the rows of the chief one. */
    private static final double NOTABLE = 0.2;

    private static final int MOST_REASONS = 3;

    /** What a job's cost rests on. Costs of different bases cannot be compared. */
    public enum Basis {
        /** The sizes of its tables. One without a size counts for next to nothing. */
        STATISTICS,
        /** Its operators alone, with one size for every table that it is about and another for every lookup. */
        SHAPE
    }

    /** One statement, at its place in the file. */
    public record JobQuery(Span place, Effort effort, double rows, List<CostDriver> drivers) {}

    /** Rows with statistics. By shape it is the model's work, which means something only beside another job's. */
    public double cost() {
        return queries.stream().mapToDouble(this::costOf).sum();
    }

    /** Of its costliest statement. */
    public Position position() {
        JobQuery costliest = Collections.max(queries, Comparator.comparingDouble(this::costOf));
        return document.file().position(costliest.place().start());
    }

    /** The chief one first. */
    public List<CostDriver> reasons() {
        List<CostDriver> all = CostDriver.summed(queries.stream().flatMap(query -> query.drivers().stream()));
        return all.stream()
                .filter(driver -> driver.rows() >= NOTABLE * all.get(0).rows())
                .limit(MOST_REASONS)
                .toList();
    }

    private double costOf(JobQuery query) {
        return basis == Basis.STATISTICS ? query.rows() : query.effort().work();
    }
}
