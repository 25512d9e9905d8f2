package dev.hivetune.rules.scan;

import dev.hivetune.catalog.TableName;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Load;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.script.BoundScript;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Several scans read the same partitions, each for a few of the rows. One scan can keep what any of them wants.
 *
 * <pre>
 *                                             CREATE TEMPORARY TABLE s STORED AS ORC AS
 *                                             SELECT a, b, c FROM t WHERE day = '1' AND (c = 1 OR c = 2);
 * SELECT a FROM t WHERE day = '1' AND c = 1;  SELECT a FROM s WHERE c = 1;
 * SELECT b FROM t WHERE day = '1' AND c = 2;  SELECT b FROM s WHERE c = 2;
 *                                             DROP TABLE s;
 * </pre>
 *
 * A row that passes a scan's filters passes the temporary table's, and is there as often as in the table. Each scan
 * still applies the filters that are its own.
 */
@Manual(what = """
        Several scans of the same partitions of a table, each for a small part of them. They may be in one
        statement, in several, or in several files. A rewrite needs [statistics](../reference/statistics.md).
        """, why = """
        Hive 3 and 4 on Tez share such scans within a statement, unless they feed a union. Nothing shares them between statements, and
        Hive 2 not at all: it even scans once for each use of a CTE. A copy of the partitions costs
        more than it saves, but a narrow, filtered one can pay.
        """, example = """
        The [cost model](../reference/statistics.md) weighs writing and rereading the table against the scans that it saves.
        `--strategy repeated-scan=temporary-table` rewrites whatever the estimate, given
        the table's DDL.

        Between files, `check` names the scans and rewrites nothing, since only you know which scripts run together.
        With statistics it reports large scans of the same partitions that together keep at most a quarter of the rows.
        Without, it needs three scripts with the same filters, of which one is not on a date or a variable.
        """, safety = """
        The table is ORC, because [text damages strings](text-staging.md). Its name starts with `hivetune_`, and is
        nowhere in the script or the known schema. The script needs the right to create a temporary table in the current
        database.

        No scan is shared across:

        - A write to the table or to a directory, or a `CREATE TABLE` with a `LOCATION`.
        - `USE`, a variable's `SET`, or a setting other than those that size a job.
        - Any statement but a query, an `INSERT`, `CREATE TABLE` and `DROP TABLE`.

        Left alone:

        - A scan in a view or a multi-insert, or with a sample, a virtual column or an unquoted placeholder.
        - A `WHERE` with `rand()`, a UDF, `current_date` or `current_timestamp`.
        - A filter on a key of grouping sets, where Hive's result depends on the filter's place.
        - A condition on a partition column that the scans do not share, if they may read the default partition. That is
          NULL only in the table itself.
        - Dates, timestamps, floating-point numbers, arrays, maps and structs: see the [hazards](../reference/targets.md#hazards).

        Two tables over the same files count as different.
        """)
public final class RepeatedScan implements Rule {
    private static final Strategy<SharedScan> STAGING = new Staging();

    /** Scans of different partitions are taken together if one pass reads at most this share of what they do apart. */
    private static final double OVERLAPPING = 0.75;

    @Override
    public String name() {
        return "repeated-scan";
    }

    @Override
    public List<String> strategies() {
        return List.of(STAGING.name());
    }

    @Override
    public boolean needsStatistics() {
        return true;
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        return ScanRuns.of(script).stream()
                .filter(run -> new SharedScan(run).written() > 1
                        && !isStaged(run.get(0).scan().name()))
                .flatMap(run -> groups(run).stream())
                .filter(shared -> shared.written() > 1 && (forcedStrategy.isPresent() || isWorthMentioning(shared)))
                .map(shared -> finding(shared, forcedStrategy))
                .toList();
    }

    @Override
    public Optional<Comparison> comparison() {
        return Optional.of(new ScansBetweenFiles());
    }

    /** Such a table is read several times on purpose. A forced strategy would otherwise copy it again without end. */
    private static boolean isStaged(TableName table) {
        return table.name().startsWith(QueryChange.StageTable.PREFIX);
    }

    /** The scans with equal partition filters, or all together where their partitions overlap. */
    private static List<SharedScan> groups(List<ScanSite> run) {
        List<ScanSite> sites =
                run.stream().filter(site -> !site.isPrunedFromElsewhere()).toList();
        Map<Set<String>, List<ScanSite>> byPruning = new LinkedHashMap<>();
        sites.forEach(site -> byPruning
                .computeIfAbsent(site.pruning(), key -> new ArrayList<>())
                .add(site));
        List<SharedScan> apart =
                byPruning.values().stream().map(SharedScan::new).toList();
        if (apart.size() <= 1) {
            return apart;
        }
        SharedScan together = new SharedScan(sites);
        double readApart = apart.stream()
                .mapToDouble(shared -> shared.rowsRead().orElse(0.0))
                .sum();
        return together.rowsRead()
                        .filter(rows -> rows <= OVERLAPPING * readApart)
                        .isPresent()
                ? List.of(together)
                : apart;
    }

    private static boolean isWorthMentioning(SharedScan shared) {
        return shared.rowsRead()
                .map(rows -> rows * (double) shared.written() >= Load.NEGLIGIBLE_ROWS)
                .orElse(shared.sites().stream().noneMatch(site -> site.filters().isEmpty()));
    }

    private static Finding finding(SharedScan shared, Optional<String> forced) {
        ScanSite first = shared.first();
        String table = first.statement().source().text(first.span());
        Finding.Advice advice = forced.isEmpty() && first.scan().columns().isOpen()
                ? new Finding.Harmless(
                        "a temporary table for the %d scans of %s pays only if it is much smaller; %s would tell"
                                .formatted(shared.written(), table, Estimator.commandFor(first.scan(), true)))
                : Proposal.of(first.statement(), shared, List.of(STAGING), forced);
        return new Finding(
                first.span(), Severity.WARNING, table + " is scanned " + shared.written() + " times", advice);
    }
}
