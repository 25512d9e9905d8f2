package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.cost.TableRead;
import dev.hivetune.plan.Column;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Scans of one table that one temporary table could serve. */
record SharedScan(List<ScanSite> sites) {
    /** Of the filters that all the scans have. */
    Set<String> commonKeys() {
        Set<String> common = new HashSet<>(first().filterKeys());
        sites.forEach(site -> common.retainAll(site.filterKeys()));
        return common;
    }

    ScanSite first() {
        return sites.get(0);
    }

    long written() {
        return (long) sites.stream().mapToDouble(ScanSite::evaluations).sum();
    }

    /** The filters that all the scans have. */
    List<ScanFilter> common() {
        Set<String> commonKeys = commonKeys();
        return first().filters().stream()
                .filter(filter -> commonKeys.contains(filter.key()))
                .toList();
    }

    /** For each scan, its other filters. */
    List<List<ScanFilter>> ownFilters() {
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

    /** Of the partitions that any of them reads. Empty without statistics. */
    Optional<Double> rowsRead() {
        Map<Set<String>, ScanSite> byPruning = new LinkedHashMap<>();
        sites.forEach(site -> byPruning.putIfAbsent(site.pruning(), site));
        return byPruning.values().stream()
                .map(ScanSite::read)
                .reduce((one, other) -> one.flatMap(left -> other.map(left::or)))
                .orElseThrow()
                .map(TableRead::rows);
    }
}
