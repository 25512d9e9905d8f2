package dev.hivetune.rules.join;

import dev.hivetune.cost.Load;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Gives each row with a NULL key a made-up one, which only picks its reducer. The added test keeps such a row from
 * matching, whatever the made-up key happens to equal.
 *
 * <pre>
 * ON t.k = v.k    →    ON coalesce(t.k, cast(hash(t.other) AS string)) = v.k AND t.k IS NOT NULL
 * </pre>
 */
record NullSpread(Skew skew) implements Remedy {
    static final String NAME = "spread-nulls";

    private static final Pattern HOLDS_A_HASH = Pattern.compile("string|int|bigint|varchar\\(\\d\\d+\\)");

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<String> obstacle() {
        if (!skew.side().isPreserved(skew.site().join())) {
            return Optional.of("Hive drops this side's NULL keys before the join");
        }
        if (skew.keyType(skew.side()).filter(HOLDS_A_HASH.asMatchPredicate()).isEmpty()) {
            return Optional.of("the key is neither a string nor an integer");
        }
        return skew.spreader().isEmpty() ? Optional.of(Salting.NO_SPREADER) : Optional.empty();
    }

    @Override
    public Load load() {
        return skew.shuffle().load(skew.values().heaviestShare());
    }

    @Override
    public String effect() {
        return "all reducers share the rows with a NULL key";
    }

    @Override
    public Edits edits() {
        JoinSite site = skew.site();
        Style style = site.style();
        Span key = skew.key().of(skew.side()).span();
        Sql madeUp = style.sql(
                "coalesce(?, cast(hash(?) as " + skew.keyType(skew.side()).orElseThrow() + "))",
                skew.heavyKey(),
                skew.spreader().orElseThrow());
        return new Edits(List.of(
                style.replace(site.source(), key, madeUp),
                style.replace(
                        site.source(),
                        Span.at(skew.key().conjunct().span().end()),
                        style.sql(" and ? is not null", skew.heavyKey()))));
    }
}
