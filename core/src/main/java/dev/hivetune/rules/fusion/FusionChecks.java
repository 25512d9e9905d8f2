package dev.hivetune.rules.fusion;

import static dev.hivetune.rewrite.Precondition.refusing;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.dialect.SparkSetting;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.shape.RowErrors;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.spark.SparkOptimizer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What must hold for subplans to share their input. */
public final class FusionChecks {
    private static final List<Precondition<Fusion>> ALL = List.of(
            FusionChecks::unresolvedName,
            fusion -> unrepeatableInput(
                    fusion.member(0).block(), fusion.statement().functions()),
            refusing(
                    FusionChecks::differsInSubquery,
                    "the queries have different filters, and one of those has a subquery"),
            refusing(
                    FusionChecks::isBesideCorrelation,
                    "the statement has a correlated subquery, and Hive's result for NULL keys can then depend on the plan"),
            FusionChecks::movedFailure);

    private FusionChecks() {}

    static <S> Precondition<S> of(Function<S, Fusion> fusion) {
        return site -> Precondition.firstUnmet(ALL, fusion.apply(site));
    }

    private static Optional<String> unresolvedName(Fusion fusion) {
        return fusion.statement().bindings().problems().stream()
                .findFirst()
                .map(problem -> "according to the DDL, " + problem.message());
    }

    public static Optional<String> unrepeatableInput(Relation input, Functions functions) {
        return new Determinism(functions)
                .obstacleToSharing(input)
                .map(what -> what + " may give different rows each time, so the queries cannot share one scan");
    }

    public static String mayFailInAnsiMode(String expression) {
        return "in ANSI mode, " + expression + " may fail on rows that it did not see before; " + SparkSetting.ANSI
                + "=false rules that out";
    }

    private static boolean isBesideCorrelation(Fusion fusion) {
        return !fusion.statement().settings().target().isSpark()
                && fusion.statement().properties().hasCorrelation();
    }

    private static boolean differsInSubquery(Fusion fusion) {
        return ownConjuncts(fusion).flatMap(Expression::descendants).anyMatch(Expression.Subquery.class::isInstance);
    }

    /** Where the filters differ, each is tested on the rows of all members, and so are the keys. */
    private static Optional<String> movedFailure(Fusion fusion) {
        ScriptStatement statement = fusion.statement();
        if (!new SparkOptimizer(statement.settings()).mayBeAnsi()
                || ownConjuncts(fusion).findAny().isEmpty()) {
            return Optional.empty();
        }
        Stream<Expression> evaluated = fusion.members().stream()
                .flatMap(member -> Stream.concat(
                        Conditions.ofWhereAndOn(member.block()).stream(), member.keys().values().stream()));
        return Stream.of(evaluated, unguardedArguments(fusion), newlyComputed(fusion))
                .flatMap(Function.identity())
                .filter(new RowErrors(statement.properties())::mayOccurIn)
                .findFirst()
                .map(expression -> mayFailInAnsiMode(Excerpt.of(statement, expression)));
    }

    /** Of {@code count(DISTINCT a, b)}, only a is put under the member's filter. */
    private static Stream<Expression> unguardedArguments(Fusion fusion) {
        return fusion.members().stream()
                .flatMap(member -> member.block().resultCalls().stream())
                .filter(fusion.statement().functions()::isGroupAggregate)
                .flatMap(call -> call.arguments().stream().skip(1));
    }

    /** The input's columns are computed for all rows, unless a member without a filter of its own had that done already. */
    private static Stream<Expression> newlyComputed(Fusion fusion) {
        Set<String> computed = fusion.indexes()
                .filter(member -> fusion.filterOf(member).isEmpty())
                .mapToObj(fusion::member)
                .flatMap(member -> member.items().stream().flatMap(item -> member.signature().columnsIn(item).stream()))
                .collect(toSet());
        return fusion.members().stream()
                .flatMap(member -> Expression.withDescendants(member.select().resultExpressions()).stream()
                        .filter(part ->
                                member.statement().bindings().reference(part).isPresent()
                                        && !computed.containsAll(
                                                member.signature().columnsIn(part))));
    }

    private static Stream<Expression> ownConjuncts(Fusion fusion) {
        return fusion.indexes()
                .mapToObj(fusion::ownConjuncts)
                .flatMap(List::stream)
                .map(Fusion.Conjunct::syntax);
    }
}
