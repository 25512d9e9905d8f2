package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Finds the scans that several scripts repeat. Only their owner knows whether they run together, and in which order. */
final class ScansBetweenFiles implements Rule.Comparison {
    /** Two jobs seldom repay a third that both must wait for, unless statistics say so. */
    private static final int LEAST_FILES_UNMEASURED = 3;

    private static final int FILES_NAMED = 8;

    private record Slice(TableName table, Set<String> filters) {}

    /** A site holds on to its script's whole tree, so it is kept only where statistics allow an estimate. */
    private record Reader(Source script, Span span, Optional<ScanSite> measured) {
        static final Comparator<Reader> IN_ORDER = Comparator.comparing((Reader reader) -> reader.script.name())
                .thenComparingInt(reader -> reader.position().line())
                .thenComparingInt(reader -> reader.position().column());

        Position position() {
            return script.position(span.start());
        }
    }

    /** The first reader in each file, by the file's name. */
    private final Map<Slice, Map<String, Reader>> slices = new ConcurrentHashMap<>();

    @Override
    public void add(BoundScript script) {
        Set<TableName> written = new HashSet<>();
        script.statements().forEach(statement -> written.addAll(statement.writes()));
        Predicate<TableName> isInput = table -> !written.contains(table) && !Placeholders.occurIn(table.name());
        for (ScriptStatement statement : script.statements()) {
            for (ScanSite site : ScanSite.in(statement, isInput)) {
                sliceOf(site)
                        .ifPresent(slice -> slices.computeIfAbsent(slice, key -> new ConcurrentHashMap<>())
                                .putIfAbsent(
                                        script.source().name(),
                                        new Reader(
                                                script.source(),
                                                site.span(),
                                                Optional.of(site).filter(ScanSite::isMeasured))));
            }
        }
    }

    @Override
    public List<Rule.Placed> findings() {
        return slices.values().stream()
                .filter(readers -> readers.size() > 1)
                .map(readers ->
                        readers.values().stream().sorted(Reader.IN_ORDER).toList())
                .sorted(Comparator.comparing(readers -> readers.get(0), Reader.IN_ORDER))
                .flatMap(readers -> finding(readers).stream())
                .toList();
    }

    /**
     * With statistics, the partitions that a scan reads; the estimate then decides. Without, all its filters, of which
     * one must drop rows by their content: scans that only pick the same partition have nothing to share.
     */
    private static Optional<Slice> sliceOf(ScanSite site) {
        TableName table = site.scan().name();
        if (site.isMeasured()) {
            return Optional.of(new Slice(table, site.pruning()))
                    .filter(slice -> !SharedScan.isPrunedFromElsewhere(site));
        }
        return site.filters().stream().anyMatch(ScansBetweenFiles::picksByContent)
                ? Optional.of(new Slice(table, site.filterKeys()))
                : Optional.empty();
    }

    /** Without DDL, a comparison with a date or a variable is taken to pick partitions. */
    private static boolean picksByContent(Filter filter) {
        return !filter.prunes()
                && !Conditions.isNotNullTest(filter.syntax())
                && filter.syntax()
                        .descendants()
                        .noneMatch(part -> part instanceof Expression.Literal literal
                                && (Placeholders.occurIn(literal.value())
                                        || literal.value().matches("\\d{4}[-\\d]*")));
    }

    private static Optional<Rule.Placed> finding(List<Reader> readers) {
        List<ScanSite> sites =
                readers.stream().flatMap(reader -> reader.measured().stream()).toList();
        Optional<SharedScan.Estimate> estimate =
                sites.size() == readers.size() ? new SharedScan(sites).estimate() : Optional.empty();
        if (!estimate.map(SharedScan.Estimate::pays).orElse(readers.size() >= LEAST_FILES_UNMEASURED)) {
            return Optional.empty();
        }
        Reader first = readers.get(0);
        Span span = first.span();
        int unnamed = readers.size() - 1 - FILES_NAMED;
        String others = readers.stream()
                        .skip(1)
                        .limit(FILES_NAMED)
                        .map(reader -> reader.position().toString())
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
                                        first.script().text(span),
                                        others),
                        new Finding.Suggestion("if these scripts run together, let one job write the rows and columns"
                                + " that they use to an ORC table, and read that"
                                + estimate.map(known -> "; " + known.after().comparedWith(known.before()))
                                        .orElse("")))));
    }
}
