package dev.hivetune.rules.compile;

import dev.hivetune.catalog.Functions;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Aggregates where none can stand, and columns beside them that are not grouped. */
record GroupingErrors(ScriptStatement statement, Relation.Block block) {
    /** They are listed with the aggregates. Hive takes lag and lead without OVER inside a window's argument. */
    private static final Set<String> NOT_OF_GROUPS = Set.of("lag", "lead", "grouping_id");

    private static final Set<String> RANKS =
            Set.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile");

    List<Finding> all() {
        Select select = block.syntax();
        List<Finding> findings = new ArrayList<>();
        Conditions.ofWhereAndOn(block)
                .forEach(condition -> misplaced(condition, "in WHERE or ON", "test it in HAVING")
                        .ifPresent(findings::add));
        select.groupingKeys()
                .forEach(key ->
                        misplaced(key, "in GROUP BY", "take it out of the keys").ifPresent(findings::add));
        boolean aggregates = select.groupBy().isPresent() || select.having().isPresent();
        for (Expression.Call call : block.resultCalls()) {
            if (isAggregate(call)) {
                aggregates = true;
                insideAggregate(call).ifPresent(findings::add);
            }
        }
        if (aggregates && findings.isEmpty()) {
            GroupingKeys.of(statement, block)
                    .flatMap(keys -> setWithoutKey(keys).or(() -> ungrouped(keys)))
                    .ifPresent(findings::add);
        }
        return findings;
    }

    private boolean isAggregate(Expression expression) {
        return expression instanceof Expression.Call call
                && statement.functions().isGroupAggregate(call)
                && !NOT_OF_GROUPS.contains(call.name());
    }

    private Optional<Finding> insideAggregate(Expression.Call call) {
        if (RANKS.contains(call.name()) && call.withinGroup().isEmpty()) {
            return Optional.of(Finding.error(call.span(), call.name() + " needs a window", "add OVER (… ORDER BY …)"));
        }
        return call.arguments().stream()
                .flatMap(argument -> misplaced(argument, "inside an aggregate", "compute it in a subquery").stream())
                .findFirst();
    }

    private Optional<Finding> misplaced(Expression clause, String place, String remedy) {
        for (Expression part : Expression.withDescendants(List.of(clause))) {
            if (part instanceof Expression.Call call && call.over().isPresent()) {
                return Optional.of(Finding.error(
                        call.span(), "a window function is not allowed " + place, "compute it in a subquery"));
            } else if (isAggregate(part) && !mayBeOfEnclosingQuery(part)) {
                return Optional.of(Finding.error(
                        part.span(),
                        "the aggregate " + Excerpt.of(statement, part) + " is not allowed " + place,
                        remedy));
            }
        }
        return Optional.empty();
    }

    private boolean mayBeOfEnclosingQuery(Expression aggregate) {
        return statement.bindings().referencesIn(aggregate).anyMatch(GroupingKeys::mayBeOuter);
    }

    private Optional<Finding> setWithoutKey(GroupingKeys keys) {
        List<Expression> loose = new ArrayList<>();
        block.syntax()
                .groupBy()
                .ifPresent(groupBy ->
                        groupBy.sets().forEach(set -> set.forEach(key -> collectLoose(key, keys, loose))));
        return loose.stream()
                .findFirst()
                .map(key -> Finding.error(
                        key.span(),
                        Excerpt.of(statement, key) + " is in a grouping set, but not among the keys of GROUP BY",
                        "list it there too"));
    }

    private Optional<Finding> ungrouped(GroupingKeys keys) {
        List<Expression> loose = new ArrayList<>();
        for (Expression result : block.syntax().resultExpressions()) {
            if (result instanceof Expression.Star star) {
                Optional<Column> shown = keys.firstMissingFrom(star);
                if (shown.isPresent()) {
                    return Optional.of(finding(star, shown.get().name(), keys));
                }
            } else {
                collectLoose(result, keys, loose);
            }
        }
        return loose.stream().findFirst().map(first -> finding(first, Excerpt.of(statement, first), keys));
    }

    private void collectLoose(Expression expression, GroupingKeys keys, List<Expression> loose) {
        if (statement.bindings().reference(expression).isPresent()) {
            if (!keys.mayFix(expression)) {
                loose.add(expression);
            }
        } else if (!mayAggregate(expression)) {
            int before = loose.size();
            expression.children().forEach(child -> collectLoose(child, keys, loose));
            if (loose.size() > before && keys.mayInclude(expression)) {
                loose.subList(before, loose.size()).clear();
            }
        }
    }

    /** A user's function may be an aggregate. */
    private boolean mayAggregate(Expression expression) {
        return expression instanceof Expression.Call call
                && call.over().isEmpty()
                && (isAggregate(call) || statement.functions().kindOf(call) == Functions.Kind.UNKNOWN);
    }

    private Finding finding(Expression place, String column, GroupingKeys keys) {
        return keys.ignoredPosition()
                .map(position -> Finding.error(
                        position.span(),
                        CompileError.POSITION_AS_CONSTANT,
                        "SET " + HiveSetting.GROUP_BY_POSITION + "=true"))
                .orElseGet(() -> Finding.error(
                        place.span(),
                        column + " is neither a key of GROUP BY nor inside an aggregate",
                        "group by it, or take its max, min or sum"));
    }
}
