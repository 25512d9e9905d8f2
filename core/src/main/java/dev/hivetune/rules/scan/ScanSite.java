package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.cost.Estimator;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.Repeatability;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.sql.Stars;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One place where a statement reads a table, with the conditions in WHERE that concern that table alone.
 *
 * @param filters each is a whole operand of the WHERE clause's outermost AND
 */
record ScanSite(
        ScriptStatement statement,
        Relation.Block block,
        Relation.Scan scan,
        List<Filter> filters,
        Estimator estimator) {
    /** These are fixed within a statement, but differ from one to the next. */
    private static final Set<String> CLOCKS = Set.of("current_date", "current_timestamp");

    /** Those that a temporary table could serve. */
    static List<ScanSite> in(ScriptStatement statement) {
        if (!statement.runsQuery()
                || statement.reads().isEmpty()
                || !statement.bindings().problems().isEmpty()
                || mayNameAnyColumn(statement)) {
            return List.of();
        }
        Estimator estimator = new Estimator(statement.bound(), statement.statistics());
        List<ScanSite> sites = new ArrayList<>();
        for (Relation.Block block : statement.bound().blocks()) {
            FromClause.parts(block).forEach(part -> {
                if (part instanceof Relation.Scan scan && isPlain(block, scan) && isRepeatable(statement, block)) {
                    sites.add(new ScanSite(statement, block, scan, filters(statement, block, scan), estimator));
                }
            });
        }
        sites.removeIf(site -> site.evaluations() == 0);
        sites.sort(Comparator.comparingInt(site -> site.span().start()));
        return sites;
    }

    Span span() {
        return scan.syntax().name().span();
    }

    double evaluations() {
        return estimator.usage().evaluations(scan);
    }

    List<Expression> conditions() {
        return filters.stream().map(Filter::syntax).toList();
    }

    Set<String> filterKeys() {
        return filters.stream().map(Filter::key).collect(toSet());
    }

    /** What decides the partitions that it reads. */
    Set<String> pruning() {
        return filters.stream().filter(Filter::prunes).map(Filter::key).collect(toSet());
    }

    boolean readsClock() {
        return conditions().stream()
                .flatMap(Expression::descendants)
                .anyMatch(part -> part instanceof Expression.Call call && CLOCKS.contains(call.name()));
    }

    boolean isUnderStar() {
        return Stars.in(block.syntax());
    }

    /** The names of the columns that it still needs once some of its filters are gone. */
    Set<String> columnsBeside(Set<String> droppedKeys) {
        List<Column> own = scan.columns().known();
        if (isUnderStar()) {
            return own.stream().map(Column::name).collect(toSet());
        }
        Set<Span> dropped = filters.stream()
                .filter(filter -> droppedKeys.contains(filter.key()))
                .flatMap(filter -> filter.syntax().descendants())
                .map(Expression::span)
                .collect(toSet());
        Bindings bindings = statement.bindings();
        List<Relation> relations = block.descendants();
        Stream<Column> named = relations.stream()
                .flatMap(relation -> relation.expressions().stream())
                .flatMap(Expression::descendants)
                .filter(part -> !dropped.contains(part.span()))
                .flatMap(part -> bindings.reference(part).stream())
                .map(Reference::column);
        Stream<Column> equated = relations.stream()
                .flatMap(relation -> relation instanceof Relation.Join join
                        ? bindings.joinKeys(join.syntax()).stream()
                        : Stream.empty())
                .flatMap(key -> Stream.of(key.left(), key.right()));
        return Stream.concat(named, equated)
                .filter(Set.copyOf(own)::contains)
                .map(Column::name)
                .collect(toSet());
    }

    private static boolean mayNameAnyColumn(ScriptStatement statement) {
        List<Expression> expressions = new ArrayList<>();
        statement.bound().relations().forEach(relation -> expressions.addAll(relation.expressions()));
        return statement.settings().get("hive.support.quoted.identifiers").isPresent()
                || Expression.withDescendants(expressions).stream()
                        .anyMatch(part -> part instanceof Expression.Placeholder || isVirtualColumn(part));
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
                .flatMap(where -> new Repeatability(statement.bound().functions()).doubtAbout(where.expression()))
                .isEmpty();
    }

    /** WHERE also sees the rows that an outer join pads, so it is no filter on a table that can be padded. */
    private static List<Filter> filters(ScriptStatement statement, Relation.Block block, Relation.Scan scan) {
        boolean padded = FromClause.joins(block).stream()
                .anyMatch(join -> Arrays.stream(JoinSide.values())
                        .anyMatch(side -> side.other().isPreserved(join)
                                && side.spanIn(join).contains(scan.syntax().span())));
        return padded
                ? List.of()
                : Filter.operandsOf(block.syntax()).stream()
                        .flatMap(operand -> Filter.on(scan, operand, statement).stream())
                        .toList();
    }
}
