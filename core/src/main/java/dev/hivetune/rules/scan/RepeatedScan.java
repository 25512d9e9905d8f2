package dev.hivetune.rules.scan;

import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Load;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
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
        statement, in several, or in several files. A rewrite needs [statistics](../statistics.md).
        """, why = """
        Hive 3 and 4 on Tez share such scans within a statement. Nothing shares them between statements, and
        Hive 2 not at all: it even scans once for each use of a CTE. A copy of the partitions costs
        more than it saves, but a narrow, filtered one can pay.
        """, example = """
        The model counts writing a byte as three times reading it as text, reading ORC as half, each copied row as
        three quarters of a row read, and one more job as 250,000 rows. `--strategy repeated-scan=temporary-table` rewrites whatever the estimate, given
        the table's DDL.

        Between files, `check` names the scans and rewrites nothing, since only you know which scripts run
        together. With statistics it reports scans of the same partitions where a shared table would pay.
        Without, it takes three scripts with the same filters, of which one is not on a date or a variable.
        """, safety = """
        The table is ORC, because a temporary table in text damages line breaks and the string `\\N`. Its name
        starts with `hivetune_`, and is nowhere in the script or the known schema. The script needs the right
        to create a temporary table in the current database.

        No scan is shared across:

        - A write to the table or to a directory, or a `CREATE TABLE` with a `LOCATION`.
        - `USE`, a variable's `SET`, or a setting other than those that size a job.
        - Any statement but a query, an `INSERT`, `CREATE TABLE` and `DROP TABLE`.

        A scan stays as it is if it has a sample, a virtual column or a bare placeholder, if its `WHERE` has
        `rand()` or a user's function, if its filter reads the clock, or if it is in a view or a multi-insert.
        So does one that filters a grouping-sets key, where Hive's rows depend on the filter's place, and one
        whose partition key is in a condition that the scans do not share while its filter may keep the default
        partition, which is NULL only in the table itself. Dates, timestamps, floating-point numbers, arrays,
        maps and structs are not copied: see the [hazards](../targets.md#hazards). Two tables over the same files count as different.
        """)
public final class RepeatedScan implements Rule {
    private static final String STRATEGY = "temporary-table";

    @Override
    public String name() {
        return "repeated-scan";
    }

    @Override
    public List<String> strategies() {
        return List.of(STRATEGY);
    }

    @Override
    public boolean needsStatistics() {
        return true;
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        return Stretches.of(script).stream()
                .filter(stretch -> new SharedScan(stretch).written() > 1
                        && !Staging.isStaged(stretch.get(0).scan().name()))
                .flatMap(stretch -> groups(stretch).stream())
                .filter(shared -> shared.written() > 1)
                .flatMap(shared -> finding(shared, forcedStrategy.isPresent()).stream())
                .toList();
    }

    @Override
    public Optional<Comparison> comparison() {
        return Optional.of(new ScansBetweenFiles());
    }

    /** The scans with equal partition filters, or all together where their partitions overlap enough to save more. */
    private static List<SharedScan> groups(List<ScanSite> stretch) {
        List<ScanSite> sites = stretch.stream()
                .filter(site -> !SharedScan.isPrunedFromElsewhere(site))
                .toList();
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
        return saving(together)
                        > apart.stream().mapToDouble(RepeatedScan::saving).sum()
                ? List.of(together)
                : apart;
    }

    private static double saving(SharedScan shared) {
        return shared.estimate()
                .filter(SharedScan.Estimate::pays)
                .map(estimate -> estimate.before().total() - estimate.after().total())
                .orElse(0.0);
    }

    private static Optional<Finding> finding(SharedScan shared, boolean forced) {
        ScanSite first = shared.first();
        String table = first.statement().source().text(first.span());
        Optional<SharedScan.Estimate> estimate = shared.estimate();
        boolean tooSmallToMention = estimate.map(known -> known.before().total() < Load.NEGLIGIBLE_ROWS)
                .orElse(shared.sites().stream().anyMatch(site -> site.filters().isEmpty()));
        return tooSmallToMention && !forced
                ? Optional.empty()
                : Optional.of(new Finding(
                        first.span(),
                        Severity.WARNING,
                        table + " is scanned " + shared.written() + " times",
                        advice(shared, table, estimate, forced)));
    }

    private static Finding.Advice advice(
            SharedScan shared, String table, Optional<SharedScan.Estimate> estimate, boolean forced) {
        Optional<String> harmless = forced ? Optional.empty() : reasonNotToBother(shared, table, estimate);
        if (harmless.isPresent()) {
            return new Finding.Harmless(harmless.get());
        }
        return Staging.obstacleTo(shared)
                .<Finding.Advice>map(Finding.Withheld::new)
                .orElseGet(() -> new Finding.Rewrite(
                        new Extent.Statements(shared.sites().stream()
                                .map(ScanSite::statement)
                                .distinct()
                                .toList()),
                        STRATEGY,
                        () -> new Staging(shared).edits(),
                        estimate.map(known ->
                                        Gain.estimated("one scan, " + keeping(known), known.before(), known.after()))
                                .orElse(Gain.stated("one scan"))));
    }

    private static Optional<String> reasonNotToBother(
            SharedScan shared, String table, Optional<SharedScan.Estimate> estimate) {
        if (shared.passes() == 1) {
            return Optional.of(
                    shared.first().statement().settings().target().assumed().title()
                            + " on Tez already shares the scans of " + table + " within a statement");
        }
        if (estimate.isEmpty()) {
            return Optional.of("a temporary table for the %d scans of %s pays only if it is much smaller; %s would tell"
                    .formatted(
                            shared.written(),
                            table,
                            Estimator.commandFor(shared.first().scan(), true)));
        }
        return estimate.filter(known -> !known.pays())
                .map(known -> "a temporary table for the %d scans of %s would not pay, %s; %s"
                        .formatted(
                                shared.written(),
                                table,
                                keeping(known),
                                known.after().comparedWith(known.before())));
    }

    private static String keeping(SharedScan.Estimate estimate) {
        return "keeping about %s of %s rows"
                .formatted(Amounts.rows(estimate.stagedRows()), Amounts.rows(estimate.rowsRead()));
    }
}
