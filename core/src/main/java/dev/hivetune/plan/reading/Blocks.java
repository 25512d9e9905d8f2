package dev.hivetune.plan.reading;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What one SELECT does with its rows. Every block of every script is asked some of these, so they are quick. */
public final class Blocks {
    private Blocks() {}

    /** Those that a relation is or reads, each once. */
    public static Stream<Relation.Block> in(Relation relation) {
        return in(relation.descendants());
    }

    /** Only those of the list itself. */
    public static Stream<Relation.Block> in(List<Relation> relations) {
        return relations.stream().filter(Relation.Block.class::isInstance).map(Relation.Block.class::cast);
    }

    /** The keys of its GROUP BY, or the items of its SELECT DISTINCT. */
    public static List<Expression> distinctBy(Relation.Block block) {
        Select select = block.syntax();
        return select.projection().distinct()
                ? select.items().stream().map(Select.Item::expression).toList()
                : select.groupingKeys();
    }

    /** ROLLUP and CUBE too. */
    public static boolean hasGroupingSets(Relation.Block block) {
        Optional<Select.GroupBy> groupBy = block.syntax().groupBy();
        return groupBy.isPresent() && groupBy.get().kind() != Select.GroupBy.Kind.PLAIN;
    }

    /** Whether it has such a call among the expressions that are evaluated after grouping. */
    public static boolean calls(Relation.Block block, Predicate<? super Expression.Call> test) {
        for (Expression.Call call : block.resultCalls()) {
            if (test.test(call)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it yields one row for each group, or one for all rows. */
    public static boolean aggregates(Relation.Block block, Functions functions) {
        return block.syntax().groupBy().isPresent() || calls(block, functions::isGroupAggregate);
    }

    public static boolean hasWindow(Relation.Block block) {
        return calls(block, call -> call.over().isPresent());
    }

    public static boolean hasJoin(Relation.Block block) {
        Relation from = block.from().orElse(null);
        while (from instanceof Relation.Lateral lateral) {
            from = lateral.input();
        }
        return from instanceof Relation.Join;
    }
}
