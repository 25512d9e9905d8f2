package dev.hivetune.cost;

/**
 * What a plan costs, in microseconds of task time on the machine that the model was fitted on.
 *
 * @param work of all tasks together, which a cluster pays for
 * @param waiting along the slowest chain of tasks, if each has a slot
 */
public record Effort(double work, double waiting) {
    /** Each figure as a share of another plan's. */
    Effort over(Effort other) {
        return new Effort((work + 1) / (other.work + 1), (waiting + 1) / (other.waiting + 1));
    }
}
