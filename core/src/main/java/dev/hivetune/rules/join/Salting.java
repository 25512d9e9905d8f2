package dev.hivetune.rules.join;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.cost.Load;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
record Salting(Skew skew) implements Remedy {
    static final String NAME = "salt";
    static final String NO_SPREADER = "no other column of that side has many evenly spread values to hash";

    private static final List<Integer> PARTS = List.of(2, 4, 8, 16);
    private static final Set<String> INTEGERS = Set.of("tinyint", "smallint", "int", "bigint");

    /** Text that needs no escape, and in which neither Hive nor a scheduler finds a variable or a comment. */
    private static final Pattern PLAIN_TEXT = Pattern.compile("(?!.*--)[\\p{L}\\p{N} ._:/@+=-]*");

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<String> obstacle() {
        JoinSite site = skew.site();
        if (!skew.side().other().canBeCopied(site.join())) {
            return Optional.of("salting copies the rows of the other side, and this join would keep every copy");
        }
        if (FromClause.alias(light()).isEmpty()) {
            return Optional.of("salting copies the other side, which is itself a join; make it a subquery");
        }
        if (Stars.in(site.select())
                || site.statement()
                        .settings()
                        .get("hive.support.quoted.identifiers")
                        .isPresent()
                || site.select().from().filter(Select.From::shared).isPresent()) {
            return Optional.of("a *, a column pattern or another INSERT on this FROM clause could show the salt");
        }
        if (light() instanceof Relation.Scan scan && scan.columns().fileName().isPresent()) {
            return Optional.of("a subquery around the other side would hide its virtual columns");
        }
        return skew.spreader().isEmpty() ? Optional.of(NO_SPREADER) : Optional.empty();
    }

    @Override
    public Load load() {
        return load(parts());
    }

    @Override
    public String effect() {
        return parts() + " reducers share "
                + (namedKeys().isEmpty()
                        ? "each key (statistics from --key-values would let it copy only the heavy keys' partners)"
                        : "each heavy key");
    }

    @Override
    public Edits edits() {
        JoinSite site = skew.site();
        Style style = site.style();
        Span lightSpan = site.spanOf(skew.side().other());
        Sql alias = site.copy(FromClause.alias(light()).orElseThrow().span());
        Sql salt = Sql.of(Names.absentFrom(site.source(), "join_salt"));
        Sql allSalts = style.sql(
                "array(?)",
                Sql.of(IntStream.range(0, parts()).mapToObj(String::valueOf).collect(joining(", "))));
        List<Sql> columns = Stream.concat(
                        FromClause.columns(light()).stream()
                                .filter(site.estimator().usage()::isUsed)
                                .map(column -> Names.written(column.name())),
                        Stream.of(salt))
                .toList();
        Sql copies = Sql.stack(List.of(
                style.sql("select ?", style.list(columns)),
                style.sql("from ?", site.copy(lightSpan)),
                style.sql(
                        "lateral view explode(?) ? as ?",
                        onlyIfHeavy(skew.side().other(), allSalts, style.sql("array(0)")),
                        Sql.of(Names.absentFrom(site.source(), "salts")),
                        salt)));
        Sql own = onlyIfHeavy(
                skew.side(),
                style.sql("pmod(hash(?), " + parts() + ")", skew.spreader().orElseThrow()),
                Sql.of("0"));
        return new Edits(List.of(
                style.replaceAtMargin(
                        site.source(), lightSpan, copies.inParentheses(Sql.of("("), style.indent(), alias)),
                style.replace(
                        site.source(),
                        Span.at(skew.key().conjunct().span().end()),
                        style.sql(" and ? = ?.?", own, alias, salt))));
    }

    private Sql onlyIfHeavy(JoinSide side, Sql salted, Sql plain) {
        JoinSite site = skew.site();
        return namedKeys().isEmpty()
                ? salted
                : site.style()
                        .sql(
                                "if(? in (?), ?, ?)",
                                site.copy(skew.key().of(side).span()),
                                Sql.of(String.join(", ", namedKeys())),
                                salted,
                                plain);
    }

    /** As literals. Equal keys must both be among them or both not, so the two columns need types that compare alike. */
    private List<String> namedKeys() {
        List<String> types = Arrays.stream(JoinSide.values())
                .map(side -> skew.keyType(side).orElse("unknown"))
                .toList();
        boolean strings = types.stream().allMatch("string"::equals);
        List<ColumnValues.HeavyKey> heavy = skew.values().heaviest().stream()
                .filter(key -> key.share() * (double) skew.shuffle().reducers() >= 1)
                .toList();
        List<String> literals = heavy.stream()
                .flatMap(key -> key.value().stream())
                .filter(value -> strings
                        ? PLAIN_TEXT.matcher(value).matches()
                        : INTEGERS.containsAll(types) && value.matches("-?\\d{1,18}"))
                .map(value -> strings ? Expression.Literal.quoted(value) : value)
                .toList();
        boolean bothColumns = skew.site()
                .bindings()
                .column(skew.key().of(skew.side().other()))
                .isPresent();
        return bothColumns && literals.size() == heavy.size() ? literals : List.of();
    }

    private int parts() {
        return PARTS.stream()
                .min(Comparator.comparingDouble(parts -> load(parts).busiest()))
                .orElseThrow();
    }

    private Load load(int parts) {
        int named = namedKeys().size();
        double copiedShare = named == 0
                ? 1
                : skew.site()
                        .keyValues(skew.side().other())
                        .map(key -> named * Math.max(key.heaviestShare(), 1.0 / Math.max(1, key.distinct())))
                        .orElse(1.0);
        double rows = skew.heavy().rows() + skew.light().rows() * (1 + Math.min(1, copiedShare) * (parts - 1));
        double nulls = named == 0 ? skew.nullShare() / parts : skew.nullShare();
        return skew.shuffle().load(rows, rows, Math.max(nulls, skew.values().heaviestShare() / parts));
    }

    private Relation light() {
        return skew.side().other().of(skew.site().join());
    }
}
