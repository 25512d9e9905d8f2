package dev.hivetune.target;

import java.util.Optional;

/**
 * A fault of a real engine that a correct rewrite can walk into, or out of. Either changes the answer, and the gate
 * cannot see it, since the embedded engine does not have the fault.
 */
public interface Hazard {
    /** Why the statement must stay as it is, if so. */
    Optional<String> reasonAgainst(PlanChange change);
}
