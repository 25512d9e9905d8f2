package dev.hivetune.target.hive.hazard;

import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * A view is planned as a part of each statement that reads it, and those are unknown. A reader with an anti join loses
 * rows once the view's estimated size changes, and one with a correlated subquery fails on grouping sets in the view.
 */
final class UnknownViewReaders implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.before().statement().syntax() instanceof Statement.CreateView
                ? Optional.of("a view's readers are unknown, and a rewrite could lead one of them into a bug of Hive's")
                : Optional.empty();
    }
}
