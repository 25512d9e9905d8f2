package dev.hivetune.rewrite.print;

import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.List;
import java.util.Set;

/** Takes some operands of AND out of their clauses. One that stands in parentheses with others stays. */
record ConjunctRemoval(Set<Span> removed) {
    /** The whole clause goes if nothing is left of it. */
    List<Edit> fromWhere(Select select) {
        return select.where()
                .map(Select.Condition::expression)
                .map(where -> operandsOf(where).stream().allMatch(removed::contains)
                        ? List.of(new Edit(select.whereWithGap().orElseThrow(), ""))
                        : from(where))
                .orElse(List.of());
    }

    List<Edit> from(Expression clause) {
        return ListRemoval.of(operandsOf(clause), removed);
    }

    private static List<Span> operandsOf(Expression clause) {
        return Conditions.operands(clause, Operator.AND).orElse(List.of(clause)).stream()
                .map(Expression::span)
                .toList();
    }
}
