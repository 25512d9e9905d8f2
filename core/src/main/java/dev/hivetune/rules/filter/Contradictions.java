package dev.hivetune.rules.filter;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds two conditions that no row can pass together. In doubt about a type or a placeholder, a row can. */
final class Contradictions {
    /** Longer lists are generated, and are not compared each with each. */
    private static final int MOST_CONDITIONS = 50;

    private static final Pattern NUMBER = Pattern.compile("\\d{1,15}(\\.\\d{1,6})?");

    /** They are the same for a condition that fails by itself. */
    record Contradiction(Expression first, Expression second) {}

    /** That a subject is less than, equal to or greater than one of some literals; {@code signs} has -1, 0 and 1 for those. */
    private record Bound(Expression condition, Expression subject, Set<Integer> signs, List<Expression> literals) {}

    private final Bindings bindings;
    private final Determinism determinism;

    Contradictions(ScriptStatement statement) {
        this.bindings = statement.bindings();
        this.determinism = new Determinism(statement.functions());
    }

    /** Among conditions that AND joins. */
    Optional<Contradiction> among(List<Expression> conditions) {
        return conditions.size() > MOST_CONDITIONS
                ? Optional.empty()
                : ofNull(conditions).or(() -> ofBounds(conditions));
    }

    /** A WHERE that keeps only the rows which an outer join pads, and then asks for a value in them. */
    Optional<Contradiction> ofAntiJoin(Relation.Block block) {
        List<Expression> filters = Conditions.ofWhere(block.syntax());
        for (Expression filter : filters.size() > MOST_CONDITIONS ? List.<Expression>of() : filters) {
            Optional<Expression> key = Conditions.testedForNull(filter)
                    .filter(tested -> bindings.column(tested).isPresent());
            for (Relation.Join join : key.isEmpty() ? List.<Relation.Join>of() : FromClause.joins(block)) {
                List<Relation> padded = FromClause.paddedSides(join);
                if (padded.size() == 1
                        && Conditions.ofOn(join).stream()
                                .anyMatch(on -> Conditions.isNullRejecting(on, same(key.orElseThrow())))) {
                    Predicate<Expression> isPadded = FromClause.namesColumnOf(padded.get(0), bindings);
                    Optional<Expression> other = filters.stream()
                            .filter(each ->
                                    isPadded.test(key.orElseThrow()) && Conditions.isNullRejecting(each, isPadded))
                            .findFirst();
                    if (other.isPresent()) {
                        return Optional.of(new Contradiction(filter, other.get()));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Contradiction> ofNull(List<Expression> conditions) {
        for (Expression condition : conditions) {
            Optional<Expression> other = Conditions.testedForNull(condition)
                    .filter(this::isSteady)
                    .flatMap(subject -> conditions.stream()
                            .filter(each -> Conditions.isNullRejecting(each, same(subject)))
                            .findFirst());
            if (other.isPresent()) {
                return Optional.of(new Contradiction(condition, other.get()));
            }
        }
        return Optional.empty();
    }

    private Optional<Contradiction> ofBounds(List<Expression> conditions) {
        List<Bound> bounds = conditions.stream()
                .flatMap(condition -> boundsOf(condition).stream())
                .toList();
        for (int later = 1; later < bounds.size(); later++) {
            Bound second = bounds.get(later);
            for (Bound first : bounds.subList(0, later)) {
                if (same(first.subject()).test(second.subject())
                        && exclude(first, second)
                        && isSteady(first.subject())) {
                    return Optional.of(new Contradiction(first.condition(), second.condition()));
                }
            }
        }
        return Optional.empty();
    }

    private Predicate<Expression> same(Expression subject) {
        return other -> bindings.canonical(other).equals(bindings.canonical(subject));
    }

    private boolean isSteady(Expression subject) {
        return bindings.readsColumn(subject)
                && determinism.whyNondeterministic(subject).isEmpty();
    }

    private static List<Bound> boundsOf(Expression condition) {
        if (!(condition instanceof Expression.Operation operation)
                || operation.operands().size() < 2
                || operation.operands().size() > MOST_CONDITIONS) {
            return List.of();
        }
        Expression subject = operation.operands().get(0);
        List<Expression> rest =
                operation.operands().subList(1, operation.operands().size());
        if (!rest.stream().allMatch(Expression.Literal.class::isInstance)) {
            return List.of();
        }
        return switch (operation.operator()) {
            case EQUAL, IN -> List.of(new Bound(condition, subject, Set.of(0), rest));
            case NOT_EQUAL -> List.of(new Bound(condition, subject, Set.of(-1, 1), rest));
            case LESS -> List.of(new Bound(condition, subject, Set.of(-1), rest));
            case LESS_OR_EQUAL -> List.of(new Bound(condition, subject, Set.of(-1, 0), rest));
            case GREATER -> List.of(new Bound(condition, subject, Set.of(1), rest));
            case GREATER_OR_EQUAL -> List.of(new Bound(condition, subject, Set.of(0, 1), rest));
            case BETWEEN ->
                List.of(
                        new Bound(condition, subject, Set.of(0, 1), rest.subList(0, 1)),
                        new Bound(condition, subject, Set.of(-1, 0), rest.subList(1, 2)));
            default -> List.of();
        };
    }

    private static boolean exclude(Bound one, Bound other) {
        return one.literals().stream()
                .allMatch(own -> other.literals().stream()
                        .allMatch(theirs -> exclude(
                                one.signs(), (Expression.Literal) own, other.signs(), (Expression.Literal) theirs)));
    }

    /** A value can be below both literals, at the lower, between them, at the higher, or above both. */
    private static boolean exclude(
            Set<Integer> signs, Expression.Literal literal, Set<Integer> otherSigns, Expression.Literal other) {
        if (literal.kind() != other.kind()
                || Placeholders.occurIn(literal.value())
                || Placeholders.occurIn(other.value())) {
            return false;
        }
        OptionalInt order = order(literal, other);
        if (order.isEmpty()) {
            return signs.equals(Set.of(0)) && otherSigns.equals(Set.of(0)) && areOtherWords(literal, other);
        }
        int place = 2 * Integer.signum(order.getAsInt());
        return IntStream.rangeClosed(-3, 3)
                .noneMatch(value ->
                        signs.contains(Integer.signum(value - place)) && otherSigns.contains(Integer.signum(value)));
    }

    /** Strings may be compared as numbers or as dates. Those that differ only in their digits have one order in all cases. */
    private static OptionalInt order(Expression.Literal one, Expression.Literal other) {
        if (one.kind() == Expression.Literal.Kind.NUMBER) {
            return NUMBER.matcher(one.value()).matches()
                            && NUMBER.matcher(other.value()).matches()
                    ? OptionalInt.of(Double.compare(Double.parseDouble(one.value()), Double.parseDouble(other.value())))
                    : OptionalInt.empty();
        }
        boolean areAlike = one.kind() != Expression.Literal.Kind.NULL
                && one.kind() != Expression.Literal.Kind.BOOLEAN
                && !one.value().startsWith("-")
                && one.value().replaceAll("\\d", "0").equals(other.value().replaceAll("\\d", "0"));
        return areAlike ? OptionalInt.of(one.value().compareTo(other.value())) : OptionalInt.empty();
    }

    /** As CHARs, numbers or dates, strings that differ in spaces or digits may be equal. */
    private static boolean areOtherWords(Expression.Literal one, Expression.Literal other) {
        return one.kind() == Expression.Literal.Kind.STRING
                && !one.value().strip().equalsIgnoreCase(other.value().strip())
                && Stream.of(one, other).anyMatch(literal -> !literal.value().matches("[-+\\d.:eET ]*"));
    }
}
