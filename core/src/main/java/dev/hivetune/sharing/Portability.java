package dev.hivetune.sharing;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Which relations of a statement give the same rows when another job computes them, a little earlier. */
final class Portability {
    /** These are fixed for a query, but not between two. The date is the one exception, and the plan names it. */
    private static final Pattern OF_THE_SESSION =
            Pattern.compile("current_(?!date$)\\w+|now|localtimestamp|(?:logged_in_|session_)?user");

    private final ScriptStatement statement;
    private final Set<TableName> writtenByScript;
    private final IdentityHashMap<Relation, Boolean> decided = new IdentityHashMap<>();

    Portability(ScriptStatement statement, Set<TableName> writtenByScript) {
        this.statement = statement;
        this.writtenByScript = writtenByScript;
    }

    boolean holdsFor(Relation relation) {
        Boolean holds = decided.get(relation);
        if (holds == null) {
            holds = holdsForNode(relation)
                    && relation.expressions().stream().allMatch(this::holdsForNames)
                    && relation.inputs().stream().allMatch(this::holdsFor);
            decided.put(relation, holds);
        }
        return holds;
    }

    /** With the subqueries in it. */
    boolean holdsFor(Expression expression) {
        return holdsForNames(expression)
                && statement.bindings().subqueriesIn(expression).allMatch(this::holdsFor);
    }

    private boolean holdsForNode(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            return isInput(scan.name())
                    && scan.syntax().sample().isEmpty()
                    && scan.syntax().version().isEmpty();
        } else if (relation instanceof Relation.Nested nested) {
            return !(nested.view() && nested.syntax() instanceof FromItem.TableReference view)
                    || isInput(statement.resolve(view.name()));
        } else if (relation instanceof Relation.Block block
                && (block.syntax().projection().transform().isPresent()
                        || !block.syntax().windows().isEmpty())) {
            return false;
        }
        // A table keeps no order.
        return relation.arrangement().isEmpty()
                && !(relation instanceof Relation.Special || relation instanceof Relation.Values);
    }

    /** {@code ${table}} is another table in each script. */
    private boolean isInput(TableName table) {
        return !writtenByScript.contains(table) && !Placeholders.occurIn(table.name());
    }

    private boolean holdsForNames(Expression expression) {
        Optional<Reference> reference = statement.bindings().reference(expression);
        if (reference.isPresent()) {
            Reference.Reach reach = reference.get().reach();
            return (reach == Reference.Reach.INPUT || reach == Reference.Reach.RESULT)
                    && !Placeholders.occurIn(reference.get().column().name());
        } else if (expression instanceof Expression.Call call && !isRepeatable(call)) {
            return false;
        }
        return !(expression instanceof Expression.Identifier
                        || expression instanceof Expression.Placeholder
                        || expression instanceof Expression.Lambda)
                && expression.children().stream().allMatch(this::holdsForNames);
    }

    /** How ties fall in a window or a list is open in each job, so one outcome is right for all of them. */
    private boolean isRepeatable(Expression.Call call) {
        return !statement.functions().mayBeNondeterministic(call)
                && call.withinGroup().isEmpty()
                && !OF_THE_SESSION.matcher(call.name()).matches();
    }
}
