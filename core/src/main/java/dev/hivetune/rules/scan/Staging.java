package dev.hivetune.rules.scan;

import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rewrite.build.QueryChange;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A temporary table holds the rows and columns that any of some scans wants, and the scans read that. */
final class Staging implements Strategy<SharedScan> {
    @Override
    public String name() {
        return "temporary-table";
    }

    @Override
    public Offer offer(SharedScan shared) {
        if (shared.first().scan().columns().isOpen()) {
            return new Offer.Inapplicable("the table's columns are not known");
        }
        Set<String> applied = appliedKeys(shared);
        return Offer.unless(CopyHazards.to(shared.sites(), applied), () -> candidate(shared, applied));
    }

    private static Candidate candidate(SharedScan shared, Set<String> applied) {
        List<NewQuery.Item> columns = shared.columns(applied).stream()
                .map(name -> NewQuery.Item.of(new NewExpression.StoredName(name)))
                .toList();
        NewQuery query = NewQuery.Block.of(
                        columns, new NewSource.Kept(shared.first().span()))
                .filteredBy(Stream.concat(
                                shared.common().stream().map(ScanFilter::unqualified), alternatives(shared).stream())
                        .toList());
        List<QueryChange.StagedScan> scans = shared.sites().stream()
                .map(site -> new QueryChange.StagedScan(
                        site.statement(),
                        site.block(),
                        site.scan(),
                        site.filters().stream()
                                .filter(filter -> applied.contains(filter.key()))
                                .map(ScanFilter::syntax)
                                .toList()))
                .toList();
        return Candidate.of("one scan instead of " + shared.written(), new QueryChange.StageTable(query, scans));
    }

    /** The temporary table has applied these filters, so the scans lose them. A comment among them keeps them all. */
    private static Set<String> appliedKeys(SharedScan shared) {
        return shared.sites().stream().anyMatch(Staging::hasComment) ? Set.of() : shared.commonKeys();
    }

    private static boolean hasComment(ScanSite site) {
        return site.block()
                .syntax()
                .whereWithGap()
                .filter(where -> !Comments.in(site.statement().source(), where).isEmpty())
                .isPresent();
    }

    /** Empty if a scan wants all the rows that the common filters leave. */
    private static Optional<NewExpression> alternatives(SharedScan shared) {
        Map<List<String>, List<ScanFilter>> distinct = new LinkedHashMap<>();
        shared.ownFilters()
                .forEach(own ->
                        distinct.putIfAbsent(own.stream().map(ScanFilter::key).toList(), own));
        return distinct.containsKey(List.<String>of())
                ? Optional.empty()
                : Optional.of(NewExpression.anyOf(distinct.values().stream()
                        .map(own -> NewExpression.allOf(
                                own.stream().map(ScanFilter::unqualified).toList()))
                        .toList()));
    }
}
