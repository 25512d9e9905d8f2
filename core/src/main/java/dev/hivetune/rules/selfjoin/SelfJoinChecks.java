package dev.hivetune.rules.selfjoin;

import static dev.hivetune.rewrite.Precondition.refusing;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.Fallibility;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.SourceMatch;
import dev.hivetune.plan.shape.SourceUses;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.fusion.FusionChecks;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.spark.SparkOptimizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What must hold for windows to do the work of a block's lookups. */
final class SelfJoinChecks {
    static final List<Precondition<SelfJoin>> ALL = List.of(
            SelfJoinChecks::unrepeatableInput,
            SelfJoinChecks::unknownUse,
            refusing(
                    SelfJoinChecks::isReadByOtherSubquery,
                    "a correlated subquery reads columns that the rewrite would move into a subquery"),
            refusing(
                    SelfJoinChecks::hasInexactKey,
                    "a key is a floating-point or complex value, which a join and a window may compare differently"),
            SelfJoinChecks::movedFailure);

    private static final Set<RoughType.Family> INEXACT = Set.of(RoughType.Family.FLOATING, RoughType.Family.COMPLEX);

    private SelfJoinChecks() {}

    private static Optional<String> unrepeatableInput(SelfJoin site) {
        return Stream.concat(site.read().stream(), site.lookups().stream().map(Lookup::query))
                .flatMap(input ->
                        FusionChecks.unrepeatableInput(input, site.statement().functions()).stream())
                .findFirst();
    }

    /** A star is spelled out, so its columns must be known and have plain names. */
    private static Optional<String> unknownUse(SelfJoin site) {
        SourceUses uses = new SourceUses(site.graph());
        for (Relation source : site.replaced()) {
            Columns columns = FromClause.ownColumnList(source).orElseThrow();
            Optional<String> doubt = site.isUnderStar(source) && !columns.isOpen()
                    ? uses.doubt()
                            .or(() -> hasOddName(site, source)
                                    ? Optional.of(
                                            "its * includes a column whose name is repeated or cannot be an alias")
                                    : Optional.empty())
                    : uses.whyIncomplete(source);
            if (doubt.isPresent()) {
                return doubt;
            }
        }
        return Optional.empty();
    }

    private static boolean hasOddName(SelfJoin site, Relation source) {
        return FromClause.ownColumnList(source).orElseThrow().hasRepeats()
                || !site.neededOf(source).keySet().stream().allMatch(column -> Names.isUsable(column.name()));
    }

    private static boolean isReadByOtherSubquery(SelfJoin site) {
        List<Relation.Result> others = new ArrayList<>(site.block().subqueries());
        site.graph().joins().forEach(join -> others.addAll(join.subqueries()));
        others.removeIf(query -> site.lookups().stream().anyMatch(lookup -> lookup.query() == query));
        Set<Column> moved = site.replaced().stream()
                .flatMap(source -> FromClause.ownColumnList(source).orElseThrow().inUse().stream())
                .collect(toSet());
        return Relation.withDescendants(others).stream()
                .flatMap(relation -> relation.expressions().stream())
                .flatMap(site.statement().bindings()::referencesIn)
                .anyMatch(reference -> moved.contains(reference.column()));
    }

    private static boolean hasInexactKey(SelfJoin site) {
        return site.first().keys().stream()
                .anyMatch(key -> INEXACT.contains(
                        site.statement().properties().types().of(key).family()));
    }

    private static Optional<String> movedFailure(SelfJoin site) {
        ScriptStatement statement = site.statement();
        if (!new SparkOptimizer(statement.settings()).mayBeAnsi()) {
            return Optional.empty();
        }
        return Stream.of(earlierConditions(site), earlierColumns(site), ofNullKeys(site))
                .flatMap(Function.identity())
                .findFirst()
                .map(FusionChecks::mayFailInAnsiMode);
    }

    /** A condition on what is looked up waited for a join. Now Spark may test it first of all. */
    private static Stream<String> earlierConditions(SelfJoin site) {
        List<Expression> conditions = site.remainingConditions();
        return conditions.stream()
                .filter(condition -> (conditions.size() > 1 || hasOtherSources(site))
                        && readsLookup(condition, site)
                        && mayFail(condition, site))
                .map(value -> Excerpt.of(site.statement(), value));
    }

    private static boolean hasOtherSources(SelfJoin site) {
        return SourceMatch.sourcesOf(site.block()).size() > site.replaced().size();
    }

    private static boolean readsLookup(Expression condition, SelfJoin site) {
        return site.lookups().stream()
                .anyMatch(lookup -> condition.span().contains(lookup.span())
                        || site.statement()
                                .bindings()
                                .referencesIn(condition)
                                .anyMatch(reference -> lookup.values().containsKey(reference.column())));
    }

    /** Numbers are compared without a cast that fails, and a row's number is far from overflowing. */
    private static boolean mayFail(Expression written, SelfJoin site) {
        Expression expression = written.withoutParentheses();
        PlanProperties properties = site.statement().properties();
        if (expression instanceof Expression.ScalarSubquery
                || NeighbourFinder.isShiftedNumber(expression, site.statement().bindings())) {
            return false;
        }
        if (expression instanceof Expression.Operation operation
                && operation.operator().compares()
                && operation.operands().stream().allMatch(operand -> isNumber(operand, properties))) {
            return operation.operands().stream().anyMatch(operand -> mayFail(operand, site));
        }
        return new Fallibility(properties).mayFailItself(expression);
    }

    private static boolean isNumber(Expression value, PlanProperties properties) {
        return Set.of(RoughType.Family.INTEGER, RoughType.Family.DECIMAL, RoughType.Family.FLOATING)
                .contains(properties.types().of(value).family());
    }

    /** A window needs its input's columns for all rows, also for those that a filter or a join drops afterwards. */
    private static Stream<String> earlierColumns(SelfJoin site) {
        Lineage lineage = new Lineage(site.statement().bindings());
        Fallibility fallibility = new Fallibility(site.statement().properties());
        List<Column> fresh = site.replaced().stream()
                .filter(source -> site.read().stream().anyMatch(own -> SourceMatch.mayHaveSameRows(own, source)))
                .flatMap(source -> site.neededOf(source).keySet().stream())
                .filter(column -> site.lookups().stream()
                        .noneMatch(lookup -> lookup.computed().contains(column)))
                .toList();
        return fresh.stream()
                .filter(column -> lineage.ingredients(List.of(column)).stream()
                        .anyMatch(part -> part.origin() instanceof Origin.Computed computed
                                && !NeighbourFinder.isNumbering(computed.expression())
                                && fallibility.mayFailItself(computed.expression())))
                .map(Column::name);
    }

    /** The join's aggregate never saw the rows with a NULL key. */
    private static Stream<String> ofNullKeys(SelfJoin site) {
        Fallibility fallibility = new Fallibility(site.statement().properties());
        return site.lookups().stream()
                .filter(lookup -> site.keepsNullKeys() && !lookup.computed().isEmpty())
                .flatMap(lookup -> ((Relation.Block) lookup.query()).syntax().items().stream())
                .map(item -> item.expression().withoutParentheses())
                .filter(value -> fallibleParts(value).anyMatch(fallibility::mayFail))
                .map(value -> Excerpt.of(site.statement(), value));
    }

    /** Counting and comparing never fail, so then only the argument can. */
    private static Stream<Expression> fallibleParts(Expression value) {
        if (value instanceof Expression.Call call
                && Set.of("count", "min", "max").contains(call.name())) {
            return call.arguments().stream().filter(argument -> !(argument instanceof Expression.Star));
        }
        return Stream.of(value);
    }
}
