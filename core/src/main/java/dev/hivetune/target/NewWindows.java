package dev.hivetune.target;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the blocks whose windows a rewrite adds. Counts cannot tell, since others may go at the same time. */
public final class NewWindows {
    private NewWindows() {}

    public static Stream<Relation.Block> of(PlanChange change) {
        BoundStatement before = change.replaced().statement();
        BoundStatement after = change.after().statement();
        Map<List<String>, Integer> left = new HashMap<>();
        windowed(before).forEach(block -> left.merge(windowsOf(block), 1, Integer::sum));
        List<List<String>> outnumbered = windowed(after)
                .map(NewWindows::windowsOf)
                .filter(windows -> left.merge(windows, -1, Integer::sum) < 0)
                .toList();
        return windowed(after).filter(block -> outnumbered.contains(windowsOf(block)));
    }

    public static boolean areIn(PlanChange change) {
        return of(change).findAny().isPresent();
    }

    private static Stream<Relation.Block> windowed(BoundStatement statement) {
        return statement.blocks().stream().filter(Blocks::hasWindow);
    }

    /** By their functions alone, since other rewrites change what a window is over. */
    private static List<String> windowsOf(Relation.Block block) {
        return block.resultCalls().stream()
                .filter(call -> call.over().isPresent())
                .map(Expression.Call::name)
                .toList();
    }
}
