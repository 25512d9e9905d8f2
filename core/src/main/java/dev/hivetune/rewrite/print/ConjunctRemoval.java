package dev.hivetune.rewrite.print;

import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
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

    /** Each operand goes with the AND before it, or while it is the first with the one after it. */
    List<Edit> from(Expression clause) {
        List<Span> operands = operandsOf(clause);
        List<Edit> edits = new ArrayList<>();
        boolean leading = true;
        for (int i = 0; i < operands.size(); i++) {
            Span operand = operands.get(i);
            leading &= removed.contains(operand);
            if (leading) {
                edits.add(new Edit(new Span(operand.start(), operands.get(i + 1).start()), ""));
            } else if (removed.contains(operand)) {
                edits.add(new Edit(new Span(operands.get(i - 1).end(), operand.end()), ""));
            }
        }
        return edits;
    }

    private static List<Span> operandsOf(Expression clause) {
        return Conditions.operands(clause, Operator.AND).orElse(List.of(clause)).stream()
                .map(Expression::span)
                .toList();
    }
}
