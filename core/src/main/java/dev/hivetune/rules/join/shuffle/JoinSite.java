package dev.hivetune.rules.join.shuffle;

import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Estimator;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A join that is written in a statement, with the block whose FROM clause holds it. */
record JoinSite(ScriptStatement statement, Relation.Block block, Relation.Join join) {
    private static final Pattern MAPJOIN = Pattern.compile("(?i)\\bmapjoin\\s*\\(([^)]*)\\)");

    /** An equality in ON between something of the left side and something of the right. */
    record Key(Expression conjunct, Expression left, Expression right) {
        Expression of(JoinSide side) {
            return side == JoinSide.LEFT ? left : right;
        }
    }

    /** Each once, though the branches of a multi-insert share theirs. */
    static List<JoinSite> in(ScriptStatement statement) {
        Map<Span, JoinSite> sites = new LinkedHashMap<>();
        for (Relation.Block block : statement.blocks()) {
            for (Relation.Join join : FromClause.joins(block)) {
                if (statement.estimator().usage().evaluations(join) > 0) {
                    sites.putIfAbsent(join.syntax().span(), new JoinSite(statement, block, join));
                }
            }
        }
        return List.copyOf(sites.values());
    }

    Estimator estimator() {
        return statement.estimator();
    }

    Source source() {
        return statement.source();
    }

    Select select() {
        return block.syntax();
    }

    Bindings bindings() {
        return statement.bindings();
    }

    Cluster cluster() {
        return statement.cluster();
    }

    Span spanOf(JoinSide side) {
        return side.spanIn(join);
    }

    String nameOf(JoinSide side) {
        return side.of(join) instanceof Relation.Scan scan
                ? source().text(scan.syntax().name().span())
                : FromClause.alias(side.of(join)).map(Name::text).orElse("the joins before it");
    }

    /** In lower case. */
    List<String> hintedAliases() {
        return select().projection().hint().stream()
                .flatMap(hint -> MAPJOIN.matcher(hint.text()).results())
                .flatMap(found -> Pattern.compile(",").splitAsStream(found.group(1)))
                .map(alias -> Placeholders.lowerCaseAround(alias.strip().replace("`", "")))
                .filter(alias -> !alias.isEmpty())
                .toList();
    }

    boolean isHinted(JoinSide side) {
        return FromClause.alias(side.of(join))
                .map(Name::key)
                .filter(hintedAliases()::contains)
                .isPresent();
    }

    List<Key> keys() {
        List<Key> keys = new ArrayList<>();
        for (Expression conjunct : Conditions.writtenInOn(join)) {
            if (Conditions.is(conjunct, Operator.EQUAL)) {
                Expression first = conjunct.withoutParentheses().children().get(0);
                Expression second = conjunct.withoutParentheses().children().get(1);
                if (readsOnly(JoinSide.LEFT, first) && readsOnly(JoinSide.RIGHT, second)) {
                    keys.add(new Key(conjunct, first, second));
                } else if (readsOnly(JoinSide.RIGHT, first) && readsOnly(JoinSide.LEFT, second)) {
                    keys.add(new Key(conjunct, second, first));
                }
            }
        }
        return keys;
    }

    /** How the rows of a side are spread over the join's key, where that is one column. */
    Optional<ColumnValues> keyValues(JoinSide side) {
        List<Key> keys = keys();
        return keys.size() == 1
                ? bindings()
                        .column(keys.get(0).of(side))
                        .flatMap(column -> estimator().valuesIn(side.of(join), column))
                : Optional.empty();
    }

    /** Hive drops the rows with a NULL key before the shuffle, unless the join must keep them. */
    double shuffledNullShare(JoinSide side, ColumnValues key) {
        return side.isPreserved(join) ? key.nullShare() : 0;
    }

    boolean readsOnly(JoinSide side, Expression expression) {
        List<Column> read =
                bindings().referencesIn(expression).map(Reference::column).toList();
        List<Relation> parts = FromClause.parts(side.of(join));
        return !read.isEmpty()
                && read.stream()
                        .allMatch(column -> parts.stream()
                                .anyMatch(part -> FromClause.ownColumns(part).contains(column)));
    }

    /** Whether the statistics lack a table under the join. */
    boolean lacksStatistics() {
        return !statement.isFullyMeasured()
                && join.descendants().stream()
                        .anyMatch(part -> part instanceof Relation.Scan scan
                                && statement.statistics().table(scan.name()).isEmpty());
    }
}
