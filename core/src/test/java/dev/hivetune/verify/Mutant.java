package dev.hivetune.verify;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A script with one of the slips that people make when they tune by hand. Some leave the answer as it was. */
record Mutant(Kind kind, Source source, Edit edit) {
    enum Kind {
        DROP_FILTER,
        SWAP_JOIN,
        REMOVE_DISTINCT,
        MOVE_BOUND,
        DROP_NULL_GUARD
    }

    private static final Pattern JOIN = Pattern.compile("(?i)((inner|left|right|full)\\s+)?(outer\\s+)?join\\b");
    private static final Pattern DISTINCT = Pattern.compile("(?i)distinct\\b");
    private static final Pattern COMPARISON = Pattern.compile("[<>]=?");

    static List<Mutant> of(Source source) {
        List<Mutant> mutants = new ArrayList<>();
        for (BoundStatement statement :
                Binder.bind(ScriptParser.parse(source), new Catalog(Settings.of(Target.HIVE4)))) {
            statement.results().stream()
                    .flatMap(result -> result.descendants().stream())
                    .forEach(relation ->
                            mutate(relation, source, (kind, edit) -> mutants.add(new Mutant(kind, source, edit))));
        }
        return mutants.stream().distinct().toList();
    }

    Source mutated() {
        return new Source("mutant", new Edits(List.of(edit)).applyTo(source));
    }

    @Override
    public String toString() {
        return "%s %s: [%s] to [%s]"
                .formatted(
                        source.position(edit.span().start()),
                        kind,
                        source.text(edit.span()).replaceAll("\\s+", " "),
                        edit.replacement());
    }

    private static void mutate(Relation relation, Source source, BiConsumer<Kind, Edit> found) {
        if (relation instanceof Relation.Block block) {
            Stream.concat(block.syntax().where().stream(), block.syntax().having().stream())
                    .flatMap(clause -> conjuncts(clause.expression()))
                    .forEach(filter -> found.accept(
                            isNullGuard(filter) ? Kind.DROP_NULL_GUARD : Kind.DROP_FILTER,
                            new Edit(filter.span(), "true")));
            if (block.syntax().projection().distinct()) {
                found.accept(
                        Kind.REMOVE_DISTINCT,
                        new Edit(
                                first(
                                                DISTINCT,
                                                source,
                                                block.syntax().projection().span())
                                        .orElseThrow(),
                                ""));
            }
        } else if (relation instanceof Relation.Join join && join.syntax().on().isPresent()) {
            first(
                            JOIN,
                            source,
                            new Span(
                                    join.syntax().left().span().end(),
                                    join.syntax().right().span().start()))
                    .ifPresent(words -> found.accept(
                            Kind.SWAP_JOIN,
                            new Edit(words, join.syntax().kind() == FromItem.Join.Kind.INNER ? "left join" : "join")));
        }
        relation.expressions().stream().flatMap(Expression::descendants).forEach(part -> mutate(part, source, found));
    }

    private static void mutate(Expression expression, Source source, BiConsumer<Kind, Edit> found) {
        if (expression instanceof Expression.Call call && call.distinct()) {
            found.accept(
                    Kind.REMOVE_DISTINCT,
                    new Edit(first(DISTINCT, source, call.span()).orElseThrow(), ""));
        } else if (isNullGuard(expression)) {
            found.accept(Kind.DROP_NULL_GUARD, new Edit(expression.span(), "true"));
        } else if (expression instanceof Expression.Operation operation) {
            List<Expression> operands = operation.operands();
            switch (operation.operator()) {
                case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> {
                    Span sign = first(
                                    COMPARISON,
                                    source,
                                    new Span(
                                            operands.get(0).span().end(),
                                            operands.get(1).span().start()))
                            .orElseThrow();
                    found.accept(
                            Kind.MOVE_BOUND,
                            new Edit(
                                    sign,
                                    source.text(sign).endsWith("=")
                                            ? source.text(sign).substring(0, 1)
                                            : source.text(sign) + "="));
                }
                case BETWEEN -> {
                    List<String> texts = operands.stream()
                            .map(operand -> source.text(operand.span()))
                            .toList();
                    found.accept(
                            Kind.MOVE_BOUND,
                            new Edit(operation.span(), "(%1$s >= %2$s and %1$s < %3$s)".formatted(texts.toArray())));
                }
                default -> {}
            }
        }
    }

    private static boolean isNullGuard(Expression expression) {
        return expression instanceof Expression.Operation not
                && not.operator() == Operator.NOT
                && not.operands().get(0) instanceof Expression.Operation test
                && test.operator() == Operator.IS_NULL;
    }

    private static Stream<Expression> conjuncts(Expression condition) {
        return condition instanceof Expression.Operation and && and.operator() == Operator.AND
                ? and.operands().stream()
                : Stream.of(condition);
    }

    private static Optional<Span> first(Pattern pattern, Source source, Span within) {
        return pattern.matcher(source.text())
                .region(within.start(), within.end())
                .results()
                .findFirst()
                .map(match -> new Span(match.start(), match.end()));
    }
}
