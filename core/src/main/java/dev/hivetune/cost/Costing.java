package dev.hivetune.cost;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.syntax.Span;
import java.util.List;

/** Some statements as they are written, against which their other forms are costed. */
public interface Costing {
    /**
     * Of a form with the same answers. It may have more statements, such as a temporary table's.
     *
     * @param effect what the form does differently, for the user
     */
    Payoff payoffOf(List<BoundStatement> form, String effect);

    /** Whether the aggregate or join condition at a place is sure to give one task so many rows that the job waits for it. */
    boolean overloadsOneTask(Span place);
}
