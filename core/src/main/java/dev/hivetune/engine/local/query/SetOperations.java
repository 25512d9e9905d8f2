package dev.hivetune.engine.local.query;

import dev.hivetune.syntax.tree.Query;
import java.util.List;

/**
 * Joins the operands of a set operation. DuckDB nests a plain chain one level for each, and schedules it in quadratic
 * time. So a long one becomes a tree, whose leaves are computed one by one.
 */
final class SetOperations {
    private static final int LONGEST_CHAIN = 48;

    private SetOperations() {}

    static String sql(Query.SetOperation.Kind kind, boolean all, List<String> operands) {
        String operator = "\n" + kind + (all ? " ALL\n" : "\n");
        if (operands.size() <= LONGEST_CHAIN) {
            return String.join(operator, operands);
        }
        if (kind == Query.SetOperation.Kind.EXCEPT) {
            return operands.get(0)
                    + operator
                    + part(Query.SetOperation.Kind.UNION, true, operands.subList(1, operands.size()));
        }
        int half = operands.size() / 2;
        // One hash table at the top drops a union's duplicates.
        boolean allBelow = all || kind == Query.SetOperation.Kind.UNION;
        return part(kind, allBelow, operands.subList(0, half))
                + operator
                + part(kind, allBelow, operands.subList(half, operands.size()));
    }

    private static String part(Query.SetOperation.Kind kind, boolean all, List<String> operands) {
        String sql = sql(kind, all, operands);
        return "(" + (operands.size() <= LONGEST_CHAIN ? Rows.computedApart(sql) : sql) + ")";
    }
}
