package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.cost.Conjuncts;
import dev.hivetune.rules.BoundScript;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Rule;
import dev.hivetune.rules.Severity;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the scans that several scripts repeat. Only their owner knows whether they run together, and in which order. */
final class ScansBetweenFiles {
    /** Two jobs seldom repay a third that both must wait for, unless statistics say so. */
    private static final int LEAST_FILES_UNMEASURED = 3;

    private static final int FILES_NAMED = 8;

    private record Slice(TableName table, Set<String> filters) {}

    private record Reader(BoundScript script, ScanSite site) {}

    private ScansBetweenFiles() {}

    static List<Rule.Placed> in(List<BoundScript> scripts) {
        Map<Slice, List<Reader>> slices = new LinkedHashMap<>();
        for (BoundScript script : scripts) {
            Set<TableName> written = script.statements().stream()
                    .flatMap(statement -> statement.writes().stream())
                    .collect(toSet());
            Set<Slice> seen = new HashSet<>();
            script.statements().stream()
                    .flatMap(statement -> ScanSite.in(statement).stream())
                    .filter(site -> !written.contains(site.scan().name()))
                    .forEach(site -> sliceOf(site)
                            .filter(seen::add)
                            .ifPresent(slice -> slices.computeIfAbsent(slice, key -> new ArrayList<>())
                                    .add(new Reader(script, site))));
        }
        return slices.values().stream()
                .filter(readers -> readers.size() > 1)
                .flatMap(readers -> finding(readers).stream())
                .toList();
    }

    /**
     * With statistics, the partitions that a scan reads; the estimate then decides. Without, all its filters, of which
     * one must drop rows by their content: scans that only pick the same partition have nothing to share.
     */
    private static Optional<Slice> sliceOf(ScanSite site) {
        TableName table = site.scan().name();
        if (Placeholders.occurIn(table.name())) {
            return Optional.empty();
        }
        if (site.statement().statistics().table(table).isPresent()) {
            return Optional.of(new Slice(table, site.pruning()))
                    .filter(slice -> !SharedScan.isPrunedFromElsewhere(site));
        }
        return site.filters().stream().anyMatch(ScansBetweenFiles::picksByContent)
                ? Optional.of(new Slice(
                        table, site.filters().stream().map(Filter::key).collect(toSet())))
                : Optional.empty();
    }

    /** Without DDL, a comparison with a date or a variable is taken to pick partitions. */
    private static boolean picksByContent(Filter filter) {
        return !filter.prunes()
                && !Conjuncts.isNotNullTest(filter.syntax())
                && filter.syntax()
                        .descendants()
                        .noneMatch(part -> part instanceof Expression.Literal literal
                                && (Placeholders.occurIn(literal.value())
                                        || literal.value().matches("\\d{4}[-\\d]*")));
    }

    private static Optional<Rule.Placed> finding(List<Reader> readers) {
        List<ScanSite> sites = readers.stream().map(Reader::site).toList();
        Optional<SharedScan.Estimate> estimate = new SharedScan(sites).estimate();
        if (!estimate.map(SharedScan.Estimate::pays).orElse(readers.size() >= LEAST_FILES_UNMEASURED)) {
            return Optional.empty();
        }
        Reader first = readers.get(0);
        Span span = first.site().span();
        int unnamed = readers.size() - 1 - FILES_NAMED;
        String others = readers.stream()
                        .skip(1)
                        .limit(FILES_NAMED)
                        .map(reader -> reader.script()
                                .source()
                                .position(reader.site().span().start())
                                .toString())
                        .collect(joining(", "))
                + (unnamed > 0 ? " and " + unnamed + " more" : "");
        return Optional.of(new Rule.Placed(
                first.script(),
                new Finding(
                        span,
                        Severity.WARNING,
                        "the same %s of %s are also scanned at %s"
                                .formatted(
                                        estimate.isPresent() ? "files" : "rows",
                                        first.script().source().text(span),
                                        others),
                        new Finding.Suggestion("if these scripts run together, let one job write the rows and columns"
                                + " that they use to an ORC table, and read that"
                                + estimate.map(known -> "; " + known.after().comparedWith(known.before()))
                                        .orElse("")))));
    }
}
