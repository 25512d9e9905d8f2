package dev.hivetune.rules.fusion;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/** An expression that has each member's value in that member's rows. Members with the same value share a branch. */
final class MemberChoice {
    private record Branch(NewExpression value, List<Integer> members) {}

    private final List<Branch> branches;

    MemberChoice(Fusion fusion, IntFunction<NewExpression> values) {
        Map<Object, Branch> alike = new LinkedHashMap<>();
        fusion.indexes().forEach(member -> {
            NewExpression value = values.apply(member);
            alike.computeIfAbsent(spelling(value, fusion), key -> new Branch(value, new ArrayList<>()))
                    .members()
                    .add(member);
        });
        this.branches = List.copyOf(alike.values());
    }

    /** {@code isOneOf} tests whether a row is of some members. */
    NewExpression by(Function<List<Integer>, NewExpression> isOneOf) {
        Branch last = branches.stream()
                .filter(branch -> isNull(branch.value()))
                .findFirst()
                .orElse(branches.get(branches.size() - 1));
        List<NewExpression.Case.When> others = branches.stream()
                .filter(branch -> !branch.members().equals(last.members()))
                .map(branch -> new NewExpression.Case.When(isOneOf.apply(branch.members()), branch.value()))
                .toList();
        return others.isEmpty()
                ? last.value()
                : new NewExpression.Case(others, Optional.of(last.value()).filter(value -> !isNull(value)));
    }

    private static boolean isNull(NewExpression value) {
        return value == NewExpression.Keyword.NULL
                || (value instanceof NewExpression.Kept kept && Conditions.isNull(kept.syntax()));
    }

    /** Equal for pieces of the user's that print alike, though they stand in different places. */
    private static Object spelling(NewExpression value, Fusion fusion) {
        if (!(value instanceof NewExpression.Kept kept)) {
            return value;
        }
        Source source = fusion.statement().source();
        List<Object> pieces = new ArrayList<>();
        int copied = kept.syntax().span().start();
        for (Span part : kept.replaced().keySet().stream()
                .sorted(Comparator.comparingInt(Span::start))
                .toList()) {
            pieces.add(source.text(new Span(copied, part.start())));
            pieces.add(spelling(requireNonNull(kept.replaced().get(part)), fusion));
            copied = part.end();
        }
        pieces.add(source.text(new Span(copied, kept.syntax().span().end())));
        return pieces;
    }
}
