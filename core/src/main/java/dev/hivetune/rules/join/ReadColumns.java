package dev.hivetune.rules.join;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The columns of a block's FROM clause that its select list and its later clauses read, for a rewrite that puts a
 * subquery between them.
 *
 * @param selected what the subquery selects
 * @param inputs the block's own column behind each of the subquery's
 */
public record ReadColumns(Map<NewColumn, NewExpression> selected, Map<NewColumn, Column> inputs) {
    /** Those that it names or that its stars stand for, or else those of {@code fallback}. */
    public static ReadColumns of(Relation.Block block, Bindings bindings, Expression fallback) {
        ReadColumns reads = new ReadColumns(new LinkedHashMap<>(), new LinkedHashMap<>());
        Set<Column> seen = new HashSet<>();
        Select select = block.syntax();
        for (Select.Item item : select.items()) {
            if (item.expression() instanceof Expression.Star star) {
                for (Stars.Range range : Stars.ranges(star, block).orElse(List.of())) {
                    range.columns().stream()
                            .filter(seen::add)
                            .forEach(column -> reads.add(
                                    column,
                                    Name.unwritten(column.name()),
                                    new NewExpression.Qualified(
                                            range.table(), new NewExpression.StoredName(column.name()))));
                }
            }
        }
        Consumer<Expression> addNamed = part -> bindings.reference(part)
                .filter(reference -> reference.reach() != Reference.Reach.RESULT && seen.add(reference.column()))
                .ifPresent(reference -> reads.add(
                        reference.column(), ResultColumns.ownName(part).orElseThrow(), NewExpression.kept(part)));
        Stream.concat(select.resultExpressions().stream(), select.groupingKeys().stream())
                .flatMap(Expression::descendants)
                .forEach(addNamed);
        if (seen.isEmpty()) {
            fallback.descendants()
                    .filter(part -> bindings.reference(part).isPresent())
                    .limit(1)
                    .forEach(addNamed);
        }
        return reads;
    }

    /** Whether all of them can be listed. Under a GROUP BY, Hive's versions give a star's columns other names. */
    public static boolean canBeListed(Select select) {
        return !(select.groupBy().isPresent() ? Stars.in(select) : Stars.inCalls(select));
    }

    private void add(Column input, Name name, NewExpression value) {
        NewColumn column = new NewColumn(Optional.of(name), Optional.of(name), "joined", "value");
        selected.put(column, value);
        inputs.put(column, input);
    }

    /** What each of the block's columns becomes. */
    public Map<CanonicalExpression, NewExpression> values() {
        Map<CanonicalExpression, NewExpression> values = new HashMap<>();
        inputs.forEach((column, input) -> values.put(CanonicalExpression.of(input), column));
        return values;
    }
}
