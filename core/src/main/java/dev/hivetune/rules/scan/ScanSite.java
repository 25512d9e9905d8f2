package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.TableRead;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One place where a statement reads a table, with the conditions in WHERE that concern that table alone.
 *
 * @param filters each is a whole operand of the WHERE clause's outermost AND
 */
record ScanSite(ScriptStatement statement, Relation.Block block, Relation.Scan scan, List<ScanFilter> filters) {
    /** These are fixed within a statement, but differ from one to the next. */
    private static final Set<String> CLOCKS = Set.of("current_date", "current_timestamp");

    /** Those of the wanted tables that a temporary table could serve. */
    static List<ScanSite> in(ScriptStatement statement, Predicate<TableName> isWanted) {
        if (!statement.runsQuery() || !statement.bindings().problems().isEmpty()) {
            return List.of();
        }
        List<ScanSite> sites = new ArrayList<>();
        for (Relation.Block block : statement.blocks()) {
            for (Relation part : FromClause.parts(block)) {
                if (part instanceof Relation.Scan scan
                        && isWanted.test(scan.name())
                        && isPlain(block, scan)
                        && statement.estimator().usage().evaluations(scan) > 0
                        && isRepeatable(statement, block)) {
                    sites.add(new ScanSite(statement, block, scan, filters(statement, block, scan)));
                }
            }
        }
        if (sites.isEmpty() || mayNameAnyColumn(statement)) {
            return List.of();
        }
        sites.sort(Comparator.comparingInt(site -> site.span().start()));
        return sites;
    }

    Span span() {
        return scan.syntax().name().span();
    }

    Estimator estimator() {
        return statement.estimator();
    }

    boolean isMeasured() {
        return statement.statistics().table(scan.name()).isPresent();
    }

    double evaluations() {
        return estimator().usage().evaluations(scan);
    }

    List<Expression> conditions() {
        return filters.stream().map(ScanFilter::syntax).toList();
    }

    Set<String> filterKeys() {
        return filters.stream().map(ScanFilter::key).collect(toSet());
    }

    /** What decides the partitions that it reads. */
    Set<String> pruning() {
        return filters.stream().filter(ScanFilter::prunes).map(ScanFilter::key).collect(toSet());
    }

    /** By its own conditions. Empty without statistics. */
    Optional<TableRead> read() {
        return isMeasured() ? estimator().read(scan, conditions()) : Optional.empty();
    }

    /** Whether Hive prunes it by a condition that is not in its own WHERE, which a temporary table would lack. */
    boolean isPrunedFromElsewhere() {
        return read().flatMap(own -> estimator().read(scan).map(all -> all.rows() < own.rows()))
                .orElse(false);
    }

    boolean readsClock() {
        return conditions().stream()
                .flatMap(Expression::descendants)
                .anyMatch(part -> part instanceof Expression.Call call && isClock(call));
    }

    static boolean isClock(Expression.Call call) {
        return CLOCKS.contains(call.name());
    }

    boolean isUnderStar() {
        return Stars.in(block.syntax());
    }

    /** The places of some of its filters, and of all inside them. */
    Stream<Span> partsOf(Set<String> filterKeys) {
        return filters.stream()
                .filter(filter -> filterKeys.contains(filter.key()))
                .flatMap(filter -> filter.syntax().descendants())
                .map(Expression::span);
    }

    /** The names of the columns that it still needs once some of its filters are gone. */
    Set<String> columnsBeside(Set<String> droppedKeys) {
        boolean needsAll = isUnderStar();
        Set<Span> dropped = partsOf(droppedKeys).collect(toSet());
        return scan.columns().known().stream()
                .filter(column ->
                        needsAll || !dropped.containsAll(estimator().usage().mentionsOf(column)))
                .map(Column::name)
                .collect(toSet());
    }

    private static boolean mayNameAnyColumn(ScriptStatement statement) {
        for (Relation relation : statement.bound().relations()) {
            for (Expression part : Expression.withDescendants(relation.expressions())) {
                if (part instanceof Expression.Placeholder || isVirtualColumn(part)) {
                    return true;
                }
            }
        }
        return statement.settings().isSet(HiveSetting.QUOTED_IDENTIFIERS);
    }

    private static boolean isVirtualColumn(Expression expression) {
        return ResultColumns.ownName(expression)
                .filter(name -> name.text().contains("__") && !name.key().equals("grouping__id"))
                .isPresent();
    }

    private static boolean isPlain(Relation.Block block, Relation.Scan scan) {
        FromItem.TableReference syntax = scan.syntax();
        return syntax.sample().isEmpty()
                && syntax.version().isEmpty()
                && syntax.properties().isEmpty()
                && block.syntax().from().filter(Select.From::shared).isEmpty();
    }

    private static boolean isRepeatable(ScriptStatement statement, Relation.Block block) {
        return block.syntax()
                .where()
                .flatMap(where -> new Determinism(statement.functions()).whyNondeterministic(where.expression()))
                .isEmpty();
    }

    /** WHERE also sees the rows that an outer join pads, so it is no filter on a table that can be padded. */
    private static List<ScanFilter> filters(ScriptStatement statement, Relation.Block block, Relation.Scan scan) {
        if (block.syntax().where().isEmpty() || (Blocks.hasJoin(block) && mayBePadded(block, scan))) {
            return List.of();
        }
        return Conditions.outermostOfWhere(block.syntax()).stream()
                .flatMap(operand -> ScanFilter.on(scan, operand, statement).stream())
                .toList();
    }

    private static boolean mayBePadded(Relation.Block block, Relation.Scan scan) {
        return FromClause.joins(block).stream()
                .anyMatch(join -> Arrays.stream(JoinSide.values())
                        .anyMatch(side -> side.other().isPreserved(join)
                                && side.spanIn(join).contains(scan.syntax().span())));
    }
}
