package dev.hivetune.plan.typed;

import dev.hivetune.hive.Term;

public record OrderKey(Term term, boolean descending, boolean nullsFirst) {
    OrderKey with(Term other) {
        return new OrderKey(other, descending, nullsFirst);
    }
}
