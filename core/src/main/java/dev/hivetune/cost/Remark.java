package dev.hivetune.cost;

import java.util.function.Supplier;

/** Why changing some step of a plan may be needless, as a whole reason for the user. */
public record Remark(WorkStep step, Supplier<String> reason, Force force, String subject) {
    public enum Force {
        /** A form that does away with the step does not pay, whatever the estimate. */
        FORBIDS,
        /** It explains why a form that changes the step does not pay. */
        EXPLAINS,
        /** It explains only why a temporary table in place of the step does not pay. */
        EXPLAINS_STAGING,
        /** The engine does not run the step at all. */
        REFUSES
    }

    public static Remark of(WorkStep step, Force force, String reason) {
        return new Remark(step, () -> reason, force, reason);
    }
}
