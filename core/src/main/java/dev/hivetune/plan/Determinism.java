package dev.hivetune.plan;

import dev.hivetune.catalog.Functions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Window;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether evaluating something twice gives the same both times. In doubt, it does not. */
public record Determinism(Functions functions) {
    private static final Set<String> ORDER_INSENSITIVE_AGGREGATES = Set.of("count", "sum", "avg", "min", "max");
    private static final Set<String> TIE_INSENSITIVE_RANKS = Set.of("rank", "dense_rank");

    /** The first part of an expression that may come out differently a second time. */
    public Optional<String> whyNondeterministic(Expression expression) {
        return expression.descendants().flatMap(part -> ownCause(part).stream()).findFirst();
    }

    /** The first thing that may make a relation yield other rows a second time. */
    public Optional<String> whyNondeterministic(Relation relation) {
        return relation.descendants().stream()
                .flatMap(node -> Stream.concat(
                        ownCause(node).stream(),
                        node.expressions().stream().flatMap(expression -> whyNondeterministic(expression).stream())))
                .findFirst();
    }

    /**
     * The first thing that forbids evaluating a relation once for several readers. Two calls of {@code rand()} must be free to
     * differ. A LIMIT or a window with ties does not count, since one of its outcomes is right for all readers.
     */
    public Optional<String> obstacleToSharing(Relation input) {
        return input.descendants().stream()
                .flatMap(relation -> (isOpaque(relation)
                                ? whyNondeterministic(relation)
                                : Expression.withDescendants(relation.expressions()).stream()
                                        .filter(this::isVolatile)
                                        .findFirst()
                                        .flatMap(this::whyNondeterministic))
                        .stream())
                .findFirst();
    }

    /** Whether an expression, apart from its operands, may give another value each time that it is evaluated. */
    public boolean isVolatile(Expression part) {
        return part instanceof Expression.Placeholder
                || (part instanceof Expression.Call call && functions.mayBeNondeterministic(call));
    }

    private static boolean isOpaque(Relation relation) {
        return relation instanceof Relation.Special
                || (relation instanceof Relation.Scan scan
                        && scan.syntax().sample().isPresent())
                || (relation instanceof Relation.Block block
                        && block.syntax().projection().transform().isPresent());
    }

    private Optional<String> ownCause(Expression expression) {
        if (expression instanceof Expression.Placeholder placeholder) {
            return Optional.of(placeholder.text());
        }
        return expression instanceof Expression.Call call && !isRepeatable(call)
                ? Optional.of(call.name() + "()")
                : Optional.empty();
    }

    private boolean isRepeatable(Expression.Call call) {
        return switch (functions.kindOf(call)) {
            case SCALAR, TABLE -> true;
            case UNREPEATABLE, UNKNOWN -> false;
            case AGGREGATE ->
                TIE_INSENSITIVE_RANKS.contains(call.name())
                        || (ORDER_INSENSITIVE_AGGREGATES.contains(call.name())
                                && call.over().stream().noneMatch(Determinism::mayCountRows));
        };
    }

    /** Which rows a ROWS frame holds depends on how ties fall. */
    private static boolean mayCountRows(Window window) {
        return window.base().isPresent()
                || window.frame().filter(Window.Frame::rows).isPresent();
    }

    private static Optional<String> ownCause(Relation relation) {
        if (relation.arrangement().limit().isPresent()) {
            return Optional.of("LIMIT");
        }
        if (relation instanceof Relation.Scan scan && scan.syntax().sample().isPresent()) {
            return Optional.of("TABLESAMPLE");
        }
        if (relation instanceof Relation.Block block
                && block.syntax().projection().transform().isPresent()) {
            return Optional.of("TRANSFORM");
        }
        return relation instanceof Relation.Special special
                ? Optional.of(special.syntax().construct())
                : Optional.empty();
    }
}
