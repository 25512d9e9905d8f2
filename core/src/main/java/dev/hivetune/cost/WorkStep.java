package dev.hivetune.cost;

import java.util.List;

/**
 * One thing that the tasks of a stage do to their rows. The steps of a plan form a graph, in which the step of a CTE has
 * several readers, so they compare by identity.
 */
public final class WorkStep {
    /** What an engine charges for. */
    public interface Price {
        /** Of task time on the machine that the model was fitted on, for each unit. */
        double microseconds();

        default Charge rows(double rows) {
            return Charge.forRows(this, rows);
        }

        default Charge times(double units) {
            return Charge.forUnits(this, units);
        }
    }

    /**
     * The tasks that run some steps one after another.
     *
     * @param name what they do, for a reader
     * @param busiest in words, what the busiest gets if it gets more than the others
     * @param largestShare of the rows, that one task gets beside its even part of the rest
     */
    public record TaskGroup(String name, String busiest, long tasks, double largestShare) {
        public static TaskGroup even(String name, long tasks) {
            return new TaskGroup(name, "every row of its keys", tasks, 0);
        }

        /** Whether the busiest gets so many of these rows, and so many more than an even share, that the others wait. */
        public boolean isOverloadedBy(double rows) {
            return largestShare * rows >= Load.NEGLIGIBLE_ROWS && (tasks == 1 || largestShare * (double) tasks >= 2);
        }

        public double busiestShare() {
            return largestShare + (1 - largestShare) / (double) Math.max(1, tasks);
        }
    }

    /** How a step waits for its inputs. */
    public enum Start {
        /** It runs in the tasks of its first input. */
        IN_STAGE,
        /** It opens a stage. */
        NEW_STAGE,
        /** It takes the rows of several stages as they come, in their tasks. */
        AFTER_UNION,
        /** The same, where those stages run one after another. */
        AFTER_SERIAL_UNION
    }

    /**
     * What a step costs.
     *
     * @param rows that it handles, for a reader
     * @param onEachTask the units are not divided among the tasks: each does them all
     */
    public record Charge(Price price, double units, double rows, boolean onEachTask) {
        public static Charge forRows(Price price, double rows) {
            return new Charge(price, rows, rows, false);
        }

        public static Charge forUnits(Price price, double units) {
            return new Charge(price, units, 0, false);
        }

        public static Charge forEachTask(Price price, double units) {
            return new Charge(price, units, 0, true);
        }
    }

    private final Start start;
    private final TaskGroup tasks;
    private final List<Charge> charges;
    private final List<WorkStep> inputs;
    private final WorkStep first;

    private WorkStep(Start start, TaskGroup tasks, List<Charge> charges, List<WorkStep> inputs) {
        this.start = start;
        this.tasks = tasks;
        this.charges = charges;
        this.inputs = inputs;
        this.first = start == Start.IN_STAGE ? inputs.get(0).first : this;
    }

    public static WorkStep stage(TaskGroup tasks, List<WorkStep> inputs, Charge... charges) {
        return new WorkStep(Start.NEW_STAGE, tasks, List.of(charges), inputs);
    }

    /** {@code largestShare} is that of the united rows which the busiest task has. */
    public static WorkStep union(List<WorkStep> operands, double largestShare, boolean serial) {
        long count = Math.min(
                Integer.MAX_VALUE,
                operands.stream().mapToLong(step -> step.tasks.tasks()).sum());
        double excess = count <= 1 ? 0 : Math.max(0, (largestShare * (double) count - 1) / (double) (count - 1));
        return new WorkStep(
                serial ? Start.AFTER_SERIAL_UNION : Start.AFTER_UNION,
                new TaskGroup("union", "", count, Math.min(1, excess)),
                List.of(),
                operands);
    }

    /** The next step of the same tasks. */
    public WorkStep then(Charge... next) {
        return new WorkStep(Start.IN_STAGE, tasks, List.of(next), List.of(this));
    }

    /** The next step of the same tasks, which needs the result of another stage. */
    public WorkStep with(WorkStep other, Charge... next) {
        return new WorkStep(Start.IN_STAGE, tasks, List.of(next), List.of(this, other));
    }

    public TaskGroup tasks() {
        return tasks;
    }

    public List<Charge> charges() {
        return charges;
    }

    /** Whether its tasks read a table, and no other stage. */
    public boolean isInScan() {
        return first.inputs.isEmpty();
    }

    Start start() {
        return start;
    }

    List<WorkStep> inputs() {
        return inputs;
    }

    /** The first step of its stage. */
    WorkStep first() {
        return first;
    }

    double work() {
        return cost((double) tasks.tasks(), 1);
    }

    /** Of its busiest task. */
    double duration() {
        return cost(1, tasks.busiestShare());
    }

    double rows() {
        return charges.stream().mapToDouble(Charge::rows).max().orElse(0);
    }

    private double cost(double copies, double share) {
        double sum = 0;
        for (Charge charge : charges) {
            sum += charge.price().microseconds() * charge.units() * (charge.onEachTask() ? copies : share);
        }
        return sum;
    }
}
