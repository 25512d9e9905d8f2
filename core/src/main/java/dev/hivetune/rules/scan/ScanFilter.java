package dev.hivetune.rules.scan;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A condition on the columns of one table.
 *
 * @param key equal for conditions that mean the same in different scans of the table
 * @param prunes whether it reads nothing but partition keys
 */
record ScanFilter(Expression syntax, String key, boolean prunes, ScriptStatement statement) {
    static Optional<ScanFilter> on(Relation.Scan scan, Expression condition, ScriptStatement statement) {
        Bindings bindings = statement.bindings();
        List<Column> read =
                bindings.referencesIn(condition).map(Reference::column).toList();
        boolean isOwn = !read.isEmpty()
                && read.stream().allMatch(column -> isOf(scan, column))
                && condition.descendants().noneMatch(Expression.Subquery.class::isInstance);
        return isOwn
                ? Optional.of(new ScanFilter(
                        condition,
                        appendKey(bindings.canonical(condition), new StringBuilder())
                                .toString(),
                        read.stream().allMatch(Column::isPartitionKey),
                        statement))
                : Optional.empty();
    }

    private static boolean isOf(Relation.Scan scan, Column column) {
        return scan.columns().isOpen()
                ? column.origin() instanceof Origin.Stored stored
                        && stored.table().equals(scan.name())
                : scan.columns().known().contains(column);
    }

    /** Each part carries its length, so no literal can pass for structure. */
    private static StringBuilder appendKey(CanonicalExpression canonical, StringBuilder key) {
        String own =
                canonical.form() + " " + canonical.column().map(Column::name).orElse("");
        key.append(own.length()).append(':').append(own).append('(');
        canonical.parts().forEach(part -> appendKey(part, key));
        return key.append(')');
    }

    /** For a query that reads the table under its own name. */
    NewExpression unqualified() {
        Map<Span, NewExpression> names = new HashMap<>();
        syntax.descendants().forEach(part -> {
            if (part instanceof Expression.Field field
                    && statement.bindings().reference(field).isPresent()) {
                names.put(field.span(), new NewExpression.KeptName(field.name()));
            }
        });
        return new NewExpression.Kept(syntax, names);
    }
}
