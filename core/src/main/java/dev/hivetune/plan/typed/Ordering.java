package dev.hivetune.plan.typed;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** ORDER BY, its relatives and LIMIT. The engine behaves as one reducer would: SORT BY sorts all the rows. */
record Ordering(Typing typing, Arrangement arrangement, boolean outermost) {
    /** A number among the keys stands for one of the columns. */
    List<OrderKey> keys(ExpressionTyper typer, List<? extends Term> columns) {
        arrangement.distributeBy().forEach(typer::type);
        List<SortKey> written = new ArrayList<>(arrangement.orderBy());
        arrangement.clusterBy().forEach(key -> written.add(new SortKey(key, false, Optional.empty())));
        written.addAll(arrangement.sortBy());
        boolean byPosition = typing.settings().isOn(HiveSetting.ORDER_BY_POSITION)
                || typing.settings().isOn(HiveSetting.GROUP_AND_ORDER_BY_POSITION);
        return written.stream()
                .map(key -> typing.orderKey(
                        key,
                        byPosition && GroupByPositions.isNumber(key.expression())
                                ? columns.get(position(key.expression(), columns.size()))
                                : typer.type(key.expression())))
                .toList();
    }

    Step applied(Step input, List<OrderKey> keys) {
        Optional<Arrangement.Limit> limit = arrangement.limit();
        if (limit.isEmpty()) {
            return keys.isEmpty() || isDropped() ? input : new Step.Sort(input, keys, OptionalLong.empty(), 0);
        }
        long offset = limit.get().offset().map(Typing::count).orElse(0L);
        return new Step.Sort(
                input, keys, OptionalLong.of(Typing.count(limit.get().rows())), offset);
    }

    static Refusal noColumnAt(Expression position) {
        return new Refusal(
                position.span(), "the select list has no column " + Typing.count(position.withoutParentheses()));
    }

    /** From 0. */
    private static int position(Expression key, int columns) {
        long position = Typing.count(key.withoutParentheses());
        if (position < 1 || position > columns) {
            throw noColumnAt(key);
        }
        return (int) position - 1;
    }

    /** Since Hive 3, a subquery is not sorted unless it has a limit. */
    private boolean isDropped() {
        return !outermost
                && arrangement.distributeBy().isEmpty()
                && arrangement.clusterBy().isEmpty()
                && typing.settings().isOn(HiveSetting.REMOVE_ORDER_BY_IN_SUBQUERY);
    }
}
