package dev.hivetune.verify.program;

import dev.hivetune.hive.Term;
import dev.hivetune.plan.typed.AggregateOperation.Kind;
import dev.hivetune.plan.typed.OrderKey;
import dev.hivetune.plan.typed.QueryOutput;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.WindowCall;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The order in which rows reach the steps that can tell. Shuffling a table is not enough to find those out: DuckDB
 * hands on some groups in a fixed order, where Hive has none.
 */
public enum RowOrder {
    AS_STORED,
    ASCENDING,
    DESCENDING;

    private static final Set<Kind> BY_POSITION = EnumSet.of(
            Kind.ROW_NUMBER,
            Kind.NTILE,
            Kind.LEAD,
            Kind.LAG,
            Kind.FIRST_VALUE,
            Kind.LAST_VALUE,
            Kind.FIRST_NOT_NULL,
            Kind.LAST_NOT_NULL);

    /** What in a step may give another answer for the same rows, if anything. */
    static Optional<String> hazard(Step step) {
        if (!Steps.terms(step).stream().allMatch(Term::isRepeatable)) {
            return Optional.of("its answer depends on a function such as rand(), which gives another result each time");
        }
        String culprit = "";
        if (step instanceof Step.Sort sort && sort.limit().isPresent()) {
            culprit = "LIMIT cuts between rows that no ORDER BY tells apart";
        } else if (step instanceof Step.Windows windows
                && windows.calls().values().stream().anyMatch(RowOrder::seesOrder)) {
            culprit = "a window function meets rows that its ORDER BY does not tell apart";
        } else if (step instanceof Step.Aggregate aggregate
                && aggregate.aggregates().values().stream().anyMatch(call -> call.kind() == Kind.LIST)) {
            culprit = "an aggregate such as collect_set keeps its values in no fixed order";
        }
        return culprit.isEmpty() ? Optional.empty() : Optional.of("its answer depends on row order: " + culprit);
    }

    /** The query, with every tie broken one way. Its own columns break ties first, so two forms of it agree. */
    QueryOutput force(QueryOutput query) {
        return this == AS_STORED ? query : new QueryOutput(force(query.step(), query.columns()), query.columns());
    }

    private Step force(Step original, List<Term.Slot> preferred) {
        Step step = Steps.withInputs(original, input -> force(input, preferred));
        if (hazard(step).isEmpty() || Steps.inputs(step).size() != 1) {
            return step;
        }
        List<OrderKey> ties = tieBreaks(Steps.slots(Steps.inputs(step).get(0)), preferred);
        if (step instanceof Step.Sort sort) {
            return new Step.Sort(sort.input(), joined(sort.keys(), ties), sort.limit(), sort.offset());
        }
        if (step instanceof Step.Windows windows) {
            Map<Term.Slot, WindowCall> calls = new LinkedHashMap<>(windows.calls());
            calls.replaceAll((slot, call) -> seesOrder(call) && !hasPeers(call)
                    ? new WindowCall(call.function(), call.partitionBy(), joined(call.orderBy(), ties), call.frame())
                    : call);
            step = new Step.Windows(windows.input(), calls);
        }
        return Steps.withInputs(step, input -> new Step.Sort(input, ties, OptionalLong.empty(), 0));
    }

    private List<OrderKey> tieBreaks(List<Term.Slot> visible, List<Term.Slot> preferred) {
        return Stream.concat(preferred.stream().filter(visible::contains), visible.stream())
                .distinct()
                .map(slot -> new OrderKey(slot, this == DESCENDING, this == DESCENDING))
                .toList();
    }

    private static boolean seesOrder(WindowCall call) {
        return BY_POSITION.contains(call.function().kind())
                || call.function().kind() == Kind.LIST
                || call.frame().filter(WindowCall.Frame::rows).isPresent();
    }

    /** A RANGE frame takes in the rows that tie with the current one, so more keys would change the frame itself. */
    private static boolean hasPeers(WindowCall call) {
        return call.frame()
                .filter(frame -> !frame.rows()
                        && (frame.start().isPresent() || frame.end().isPresent()))
                .isPresent();
    }

    private static List<OrderKey> joined(List<OrderKey> first, List<OrderKey> then) {
        return Stream.concat(first.stream(), then.stream()).toList();
    }
}
