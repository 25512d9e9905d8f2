package dev.hivetune.rules.join.manytomany;

import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.QueryChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where only distinct values count, each side needs each combination of its columns once. The join then makes the same
 * set of rows, padded ones included, and only fewer copies of them.
 *
 * <pre>
 * FROM t a JOIN t b ON a.k = b.k    →    FROM (SELECT DISTINCT a.k, a.x FROM t a) a
 *                                        JOIN (SELECT DISTINCT b.k, b.y FROM t b) b ON a.k = b.k
 * </pre>
 */
final class DedupSides implements Strategy<ManyToMany> {
    @Override
    public String name() {
        return "dedup-sides";
    }

    @Override
    public boolean suits(ManyToMany site, boolean measured) {
        return site.ignoresDuplicates();
    }

    @Override
    public Offer offer(ManyToMany site) {
        if (!site.ignoresDuplicates()) {
            return new Offer.Inapplicable("dedup-sides would drop duplicate rows, which this query counts or returns");
        }
        List<QueryChange> changes = new ArrayList<>();
        List<JoinChange.GroupedSource> wrapped = new ArrayList<>();
        for (RepeatedSource source : site.groupable()) {
            source.asOwnSubquery()
                    .ifPresentOrElse(
                            block -> changes.add(new JoinChange.AddDistinct(block)),
                            () -> wrapped.add(source.grouped(Optional.empty())));
        }
        changes.add(new JoinChange.GroupSources(site.block(), wrapped));
        return new Candidate(
                "each side is deduplicated before the join, so fewer rows are joined",
                changes,
                Optional.of(site.block()),
                List.of("duplicate rows making no difference to the result"));
    }
}
