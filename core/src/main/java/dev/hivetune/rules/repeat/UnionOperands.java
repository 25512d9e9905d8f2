package dev.hivetune.rules.repeat;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The operands of a chain of UNIONs, asked whether any row can occur twice among them. */
record UnionOperands(PlanProperties properties, Relation.SetOperation union) {
    /** Text that no conversion, padding or variable can make equal to other such text. */
    private static final Pattern PLAIN_TEXT = Pattern.compile("[^${}\\\\]*[^${}\\\\\\s]");

    private static final Pattern PLAIN_NUMBER = Pattern.compile("0|[1-9]\\d{0,8}");

    /** It may stand for any text, such as a further key or column. */
    static boolean hasBarePlaceholder(Relation.Block block) {
        return Expression.withDescendants(block.expressions()).stream()
                .anyMatch(Expression.Placeholder.class::isInstance);
    }

    boolean neverRepeatARow() {
        int width = union.columns().known().size();
        if (!properties.statement().bindings().problems().isEmpty()
                || !union.operands().stream()
                        .allMatch(operand -> operand instanceof Relation.Block block
                                && !block.columns().isOpen()
                                && block.columns().known().size() == width
                                && !hasBarePlaceholder(block))) {
            return false;
        }
        Set<Integer> exact =
                IntStream.range(0, width).filter(this::keepsValuesApart).boxed().collect(toSet());
        return union.operands().stream().allMatch(operand -> isUniqueIn(exact, operand)) && areTagged(exact);
    }

    private boolean isUniqueIn(Set<Integer> positions, Relation.Result operand) {
        Set<Column> columns =
                positions.stream().map(operand.columns().known()::get).collect(toSet());
        return properties.uniqueKeys().of(operand).stream().anyMatch(columns::containsAll);
    }

    /** Whether the operands' values in a column need no conversion that could make two of them one. */
    private boolean keepsValuesApart(int position) {
        List<Column> typed = union.operands().stream()
                .map(operand -> operand.columns().known().get(position))
                .filter(column -> !properties.types().of(column).is(RoughType.Family.NULL))
                .toList();
        return typed.size() < 2
                || typed.stream()
                        .allMatch(column -> properties.uniqueKeys().types().areAlike(typed.get(0), column));
    }

    /** Whether the columns that are constant in every operand differ between any two. */
    private boolean areTagged(Set<Integer> positions) {
        List<Integer> tags = positions.stream()
                .filter(position -> union.operands().stream()
                        .allMatch(operand -> constantAt(position, operand).isPresent()))
                .toList();
        return union.operands().stream()
                        .map(operand -> tags.stream()
                                .map(position -> constantAt(position, operand))
                                .toList())
                        .distinct()
                        .count()
                == union.operands().size();
    }

    /** Grouping sets may blank a constant that is one of their keys. */
    private static Optional<String> constantAt(int position, Relation.Result operand) {
        if (!(operand.columns().known().get(position).origin() instanceof Origin.Computed computed
                        && computed.expression().withoutParentheses() instanceof Expression.Literal literal)
                || Blocks.hasGroupingSets((Relation.Block) operand)) {
            return Optional.empty();
        }
        return Optional.of(literal.value())
                .filter(value -> literal.kind() == Expression.Literal.Kind.STRING
                        ? PLAIN_TEXT.matcher(value).matches()
                        : literal.kind() == Expression.Literal.Kind.NUMBER
                                && PLAIN_NUMBER.matcher(value).matches());
    }
}
