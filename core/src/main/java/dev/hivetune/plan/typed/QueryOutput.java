package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import java.util.List;

/** A query's result: some of a step's slots, in order. One may occur twice. */
public record QueryOutput(Step step, List<Term.Slot> columns) {
    public List<HiveType> types() {
        return columns.stream().map(Term.Slot::type).toList();
    }
}
