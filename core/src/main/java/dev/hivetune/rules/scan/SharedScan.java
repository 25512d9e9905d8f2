package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.cost.Load;
import dev.hivetune.cost.Stage;
import dev.hivetune.cost.TableRead;
import dev.hivetune.plan.Column;
import dev.hivetune.syntax.Source;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Scans of one table that one temporary table could serve, and whether that pays. */
record SharedScan(List<ScanSite> sites) {
    /** Relative to reading the same bytes as text: encoding and replicating ORC, and reading it back. */
    private static final double WRITE_COST = 3;

    private static final double REREAD_COST = 0.5;

    /** However narrow a row is, handing it to the writer and back costs nearly what reading it did. */
    private static final double ROW_COST = 0.75;

    /** What starting one more job costs, in rows read. */
    private static final double JOB_ROWS = Load.NEGLIGIBLE_ROWS / 2;

    record Estimate(Load before, Load after, double stagedRows, double rowsRead) {
        boolean pays() {
            return after.savesWorkOver(before);
        }
    }

    /** Of the filters that all the scans have. */
    Set<String> commonKeys() {
        Set<String> common = new HashSet<>(first().filterKeys());
        sites.forEach(site -> common.retainAll(site.filterKeys()));
        return common;
    }

    ScanSite first() {
        return sites.get(0);
    }

    ScanSite last() {
        return sites.get(sites.size() - 1);
    }

    long written() {
        return (long) sites.stream().mapToDouble(ScanSite::evaluations).sum();
    }

    /** How often Hive really reads the table. */
    long passes() {
        return (long) passes(sites, site -> 1);
    }

    /** The filters that all the scans have. */
    List<Filter> common() {
        Set<String> commonKeys = commonKeys();
        return first().filters().stream()
                .filter(filter -> commonKeys.contains(filter.key()))
                .toList();
    }

    /** For each scan, its other filters. */
    List<List<Filter>> ownFilters() {
        Set<String> commonKeys = commonKeys();
        return sites.stream()
                .map(site -> site.filters().stream()
                        .filter(filter -> !commonKeys.contains(filter.key()))
                        .toList())
                .toList();
    }

    /** In the table's order, and at least one. */
    List<String> columns(Set<String> droppedKeys) {
        Set<String> needed = sites.stream()
                .flatMap(site -> site.columnsBeside(droppedKeys).stream())
                .collect(toSet());
        List<String> all =
                first().scan().columns().known().stream().map(Column::name).toList();
        return needed.isEmpty()
                ? all.stream().limit(1).toList()
                : all.stream().filter(needed::contains).toList();
    }

    /** In rows of the table's full width, since a columnar file yields only the columns that are asked for. */
    Optional<Estimate> estimate() {
        if (!first().isMeasured()) {
            return Optional.empty();
        }
        Map<Set<String>, ScanSite> byPruning = new LinkedHashMap<>();
        sites.forEach(site -> byPruning.putIfAbsent(site.pruning(), site));
        return byPruning.values().stream()
                .map(SharedScan::read)
                .reduce((one, other) -> one.flatMap(left -> other.map(left::or)))
                .orElseThrow()
                .map(this::estimate);
    }

    private Estimate estimate(TableRead union) {
        Set<String> commonKeys = commonKeys();
        double before =
                passes(sites, site -> read(site).orElseThrow().rows() * widthRead(union, site.columnsBeside(Set.of())));
        double staged = Math.min(
                union.rows()
                        * first().estimator()
                                .share(common().stream().map(Filter::syntax).toList()),
                sites.stream()
                        .mapToDouble(site -> read(site).orElseThrow().rows()
                                * site.estimator().share(site.conditions()))
                        .sum());
        double staging = JOB_ROWS
                + union.rows() * widthRead(union, columns(Set.of()))
                + staged * (ROW_COST + width(union, columns(commonKeys)) * WRITE_COST);
        double rereading = passes(sites, site -> staged * width(union, site.columnsBeside(commonKeys)) * REREAD_COST);
        long tasks = first().estimator().cluster().mapTasks(union.diskBytes());
        return new Estimate(
                Load.of(Stage.spread("scan the table " + passes() + " times", before, tasks)),
                Load.of(
                        Stage.spread("scan once, and write a temporary table", staging, tasks),
                        Stage.spread("scan the temporary table", rereading, tasks)),
                staged,
                union.rows());
    }

    /** Where Hive shares a statement's scans of the same partitions, they cost what the dearest of them does. */
    private static double passes(List<ScanSite> sites, ToDoubleFunction<ScanSite> cost) {
        record Pass(Source script, int statement, Set<String> partitions) {}
        Map<Pass, Double> passes = new HashMap<>();
        for (ScanSite site : sites) {
            boolean shared = site.estimator().cluster().sharesScans();
            passes.merge(
                    new Pass(site.statement().source(), site.statement().index(), site.pruning()),
                    cost.applyAsDouble(site) * (shared ? 1 : site.evaluations()),
                    shared ? Math::max : Double::sum);
        }
        return passes.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static Optional<TableRead> read(ScanSite site) {
        return site.estimator().read(site.scan(), site.conditions());
    }

    /** Whether Hive prunes a scan by a condition that is not in its own WHERE, which the temporary table would lack. */
    static boolean isPrunedFromElsewhere(ScanSite site) {
        return site.isMeasured()
                && read(site)
                        .flatMap(own -> site.estimator().read(site.scan()).map(all -> all.rows() < own.rows()))
                        .orElse(false);
    }

    private static double widthRead(TableRead table, Collection<String> columns) {
        return table.isColumnar() ? width(table, columns) * REREAD_COST : 1;
    }

    private static double width(TableRead table, Collection<String> columns) {
        return table.rowBytes(columns) / table.rowBytes();
    }
}
