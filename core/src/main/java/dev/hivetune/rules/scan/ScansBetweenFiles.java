package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Load;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Rule;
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

    /** A copy of more of the rows than this costs about what it saves. */
    private static final double LARGEST_KEPT_SHARE = 0.25;

    private static final int FILES_NAMED = 8;

    private record Slice(TableName table, Set<String> filters) {}

    /** {@code share} is that of the {@code rows} in its partitions which its other filters keep. */
    private record Selection(double rows, double share) {}

    /** It holds nothing of its script's tree. */
    private record FirstScan(Source script, Span span, Optional<Selection> measured) {
        static final Comparator<FirstScan> IN_ORDER = Comparator.comparing((FirstScan reader) -> reader.script.name())
                .thenComparingInt(reader -> reader.position().line())
                .thenComparingInt(reader -> reader.position().column());

        Position position() {
            return script.position(span.start());
        }
    }

    /** The first reader in each file, by the file's name. */
    private final Map<Slice, Map<String, FirstScan>> slices = new ConcurrentHashMap<>();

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
                                        new FirstScan(
                                                script.source(),
                                                site.span(),
                                                site.read()
                                                        .map(read -> new Selection(
                                                                read.rows(),
                                                                site.estimator().share(site.conditions()))))));
            }
        }
    }

    @Override
    public List<Rule.Placed> findings() {
        return slices.values().stream()
                .filter(readers -> readers.size() > 1)
                .map(readers ->
                        readers.values().stream().sorted(FirstScan.IN_ORDER).toList())
                .sorted(Comparator.comparing(readers -> readers.get(0), FirstScan.IN_ORDER))
                .flatMap(readers -> finding(readers).stream())
                .toList();
    }

    /**
     * With statistics, the partitions that a scan reads; the rows that the scans keep then decide. Without, all its filters, of which
     * one must drop rows by their content: scans that only pick the same partition have nothing to share.
     */
    private static Optional<Slice> sliceOf(ScanSite site) {
        TableName table = site.scan().name();
        if (site.isMeasured()) {
            return Optional.of(new Slice(table, site.pruning())).filter(slice -> !site.isPrunedFromElsewhere());
        }
        return site.filters().stream().anyMatch(ScansBetweenFiles::picksByContent)
                ? Optional.of(new Slice(table, site.filterKeys()))
                : Optional.empty();
    }

    /** Without DDL, a comparison with a date or a variable is taken to pick partitions. */
    private static boolean picksByContent(ScanFilter filter) {
        return !filter.prunes()
                && !Conditions.isNotNullTest(filter.syntax())
                && filter.syntax()
                        .descendants()
                        .noneMatch(part -> part instanceof Expression.Literal literal
                                && (Placeholders.occurIn(literal.value())
                                        || literal.value().matches("\\d{4}[-\\d]*")));
    }

    private static Optional<Rule.Placed> finding(List<FirstScan> readers) {
        List<Selection> selections =
                readers.stream().flatMap(reader -> reader.measured().stream()).toList();
        Optional<Selection> together = selections.size() == readers.size()
                ? Optional.of(new Selection(
                        selections.get(0).rows,
                        selections.stream().mapToDouble(Selection::share).sum()))
                : Optional.empty();
        if (!together.map(all -> all.rows >= Load.NEGLIGIBLE_ROWS && all.share <= LARGEST_KEPT_SHARE)
                .orElse(readers.size() >= LEAST_FILES_UNMEASURED)) {
            return Optional.empty();
        }
        FirstScan first = readers.get(0);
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
                Finding.warning(
                        span,
                        "the same %s of %s are also scanned at %s"
                                .formatted(
                                        together.isPresent() ? "files" : "rows",
                                        first.script().text(span),
                                        others),
                        "if these scripts run together, let one job write the rows and columns"
                                + " that they use to an ORC table, and read that"
                                + together.map(all -> "; they keep about " + Amounts.rows(all.rows * all.share) + " of "
                                                + Amounts.rows(all.rows) + " rows")
                                        .orElse(""))));
    }
}
