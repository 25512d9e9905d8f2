package dev.hivetune.rules.join.shuffle;

import static dev.hivetune.rewrite.Precondition.refusing;

import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rules.join.ReadColumns;
import dev.hivetune.syntax.tree.Select;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Splits a heavy key's rows into parts by a hash, and gives each part its own copy of the key's partners. A row has one
 * salt and each partner has every salt once, so each pair still meets exactly once.
 *
 * <pre>
 * JOIN v ON t.k = v.k    →    JOIN (SELECT k, b, salt FROM v LATERAL VIEW explode(array(0, 1, 2, 3)) salts AS salt) v
 *                               ON t.k = v.k AND pmod(hash(t.other), 4) = v.salt
 * </pre>
 *
 * Where the statistics name the heavy keys, all others get the salt 0 on both sides and are not copied.
 */
record Salting(int parts) implements Strategy<Skew> {
    private static final Set<String> INTEGERS = Set.of("tinyint", "smallint", "int", "bigint");

    /** Text in which neither Hive nor a scheduler finds a variable or a comment. */
    private static final Pattern PLAIN_TEXT = Pattern.compile("(?!.*--)[\\p{L}\\p{N} ._:/@+=-]*");

    private static final List<Precondition<Skew>> PRECONDITIONS = List.of(
            refusing(
                    skew -> !skew.side().other().canBeCopied(skew.site().join()),
                    "salting copies the rows of the other side, and this join would keep every copy"),
            refusing(
                    skew -> FromClause.alias(light(skew)).isEmpty(),
                    "salting copies the other side, which is itself a join; make it a subquery"),
            refusing(
                    skew -> mayShowSalt(skew.site()),
                    "a star in a call or under GROUP BY, a column pattern or another INSERT on this FROM clause could return the added salt column"),
            refusing(
                    skew -> light(skew) instanceof Relation.Scan scan
                            && scan.columns().fileName().isPresent(),
                    "a subquery around the other side would hide its virtual columns"),
            Skew.HAS_SPREADER);

    @Override
    public String name() {
        return "salt";
    }

    @Override
    public Offer offer(Skew skew) {
        return Offer.unless(Precondition.firstUnmet(PRECONDITIONS, skew), () -> candidate(skew));
    }

    private Candidate candidate(Skew skew) {
        JoinSite site = skew.site();
        NewColumn salt = NewColumn.invented("join", "salt");
        NewExpression zero = NewExpression.number(0);
        NewExpression allSalts = new NewExpression.Call(
                "array",
                false,
                LongStream.range(0, parts).mapToObj(NewExpression::number).toList());
        Stream<NewExpression> columns = FromClause.columns(light(skew)).stream()
                .filter(column ->
                        Stars.in(site.select()) || site.estimator().usage().isUsed(column))
                .map(column -> new NewExpression.StoredName(column.name()));
        NewQuery copies = NewQuery.Block.of(
                Stream.concat(columns, Stream.of(salt)).map(NewQuery.Item::of).toList(),
                new NewSource.Exploded(
                        new NewSource.Kept(site.spanOf(skew.side().other())),
                        onlyIfHeavy(skew, skew.side().other(), allSalts, NewExpression.call("array", zero)),
                        "salts",
                        salt));
        NewExpression own = NewExpression.call(
                "pmod", NewExpression.call("hash", skew.spreader().orElseThrow()), NewExpression.number(parts));
        return Candidate.of(
                parts + " reducers share "
                        + (namedKeys(skew).isEmpty()
                                ? "each key (statistics from --key-values would let it copy only the rows that match the frequent keys)"
                                : "each frequent key"),
                new QueryChange.ReplaceSource(site.block(), light(skew), copies),
                new QueryChange.AddCondition(
                        skew.key().conjunct(),
                        onlyIfHeavy(skew, skew.side(), own, zero)
                                .apply(
                                        NewOperator.EQUAL,
                                        new NewExpression.Qualified(
                                                FromClause.alias(light(skew)).orElseThrow(), salt))));
    }

    private static boolean mayShowSalt(JoinSite site) {
        return !ReadColumns.canBeListed(site.select())
                || site.statement().settings().isSet(HiveSetting.QUOTED_IDENTIFIERS)
                || site.select().from().filter(Select.From::shared).isPresent();
    }

    private static NewExpression onlyIfHeavy(Skew skew, JoinSide side, NewExpression salted, NewExpression plain) {
        List<NewExpression> keys = namedKeys(skew);
        return keys.isEmpty()
                ? salted
                : NewExpression.call(
                        "if",
                        NewExpression.kept(skew.key().of(side))
                                .apply(NewOperator.IN, keys.toArray(NewExpression[]::new)),
                        salted,
                        plain);
    }

    /** Equal keys must both be among them or both not, so the two columns need types that compare alike. */
    private static List<NewExpression> namedKeys(Skew skew) {
        List<String> types = Arrays.stream(JoinSide.values())
                .map(side -> skew.keyType(side).orElse("unknown"))
                .toList();
        boolean strings = types.stream().allMatch("string"::equals);
        List<ColumnValues.HeavyKey> heavy = skew.values().heaviest().stream()
                .filter(key -> key.share() * (double) skew.reducers() >= 1)
                .toList();
        List<NewExpression> literals = heavy.stream()
                .flatMap(key -> key.value().stream())
                .filter(value -> strings
                        ? PLAIN_TEXT.matcher(value).matches()
                        : INTEGERS.containsAll(types) && value.matches("-?\\d{1,18}"))
                .map(value -> strings ? new NewExpression.Text(value) : NewExpression.number(Long.parseLong(value)))
                .toList();
        boolean bothColumns = skew.site()
                .bindings()
                .column(skew.key().of(skew.side().other()))
                .isPresent();
        return bothColumns && literals.size() == heavy.size() ? literals : List.of();
    }

    private static Relation light(Skew skew) {
        return skew.side().other().of(skew.site().join());
    }
}
