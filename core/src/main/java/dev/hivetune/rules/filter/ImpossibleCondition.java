package dev.hivetune.rules.filter;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A condition that is true for no row: the job runs, and its result is empty or a branch is never taken. */
@Manual(what = """
        A condition that can never be true.
        """, why = """
        | Written | Usually meant |
        |---|---|
        | `LEFT JOIN r ON l.k = r.k WHERE r.k IS NULL AND r.op = 'D'` | `r.op = 'D'` in the `ON` |
        | `x IS NULL AND x = ''`, `x = 'a' AND x = 'b'` | `OR` |
        | `x > 5 AND x < 3`, `x BETWEEN 9 AND 1` | The bounds the other way round |
        | `x = NULL`, `x <> NULL` | `IS NULL`, `IS NOT NULL` |

        Neither engine says anything. The query returns no row, or a branch of a `CASE` is never taken.
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: `WHERE 1 = 0`, which is meant; a value with a
        placeholder; strings that may be equal as numbers or dates, such as `'01'` and `'1'`; and
        `x IS NULL OR x = NULL`.
        """)
public final class ImpossibleCondition implements StatementRule {
    @Override
    public String name() {
        return "impossible-condition";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        Contradictions contradictions = new Contradictions(statement);
        Supplier<Set<Span>> filters = new Lazy<>(() -> filtersOf(statement));
        Map<Span, Finding> findings = new LinkedHashMap<>();
        Set<Expression> harmless = Collections.newSetFromMap(new IdentityHashMap<>(1));
        for (Relation.Block block : statement.blocks()) {
            if (block.syntax().where().isPresent() && Blocks.hasJoin(block)) {
                contradictions
                        .ofAntiJoin(block)
                        .ifPresent(clash -> findings.put(clash.second().span(), ofAntiJoin(statement, clash)));
            }
        }
        for (Expression.Operation operation : statement.bindings().all(Expression.Operation.class)) {
            Optional<Finding> found =
                    switch (operation.operator()) {
                        case AND, BETWEEN ->
                            contradictions
                                    .among(Conditions.conjuncts(operation))
                                    .map(clash -> ofClash(statement, clash, filters));
                        case EQUAL, NOT_EQUAL ->
                            harmless.contains(operation) ? Optional.empty() : withNull(statement, operation, filters);
                        default -> Optional.empty();
                    };
            found.ifPresent(finding -> findings.putIfAbsent(finding.span(), finding));
            if (operation.operator() == Operator.OR
                    && operation.operands().stream().anyMatch(Conditions::looksForNull)) {
                operation.operands().forEach(operand -> harmless.add(operand.withoutParentheses()));
            }
        }
        return List.copyOf(findings.values());
    }

    private static Finding ofAntiJoin(ScriptStatement statement, Contradictions.Contradiction clash) {
        return Finding.warning(
                clash.second().span(),
                "this can never return a row: " + Excerpt.of(statement, clash.first())
                        + " keeps only the rows without a match, and " + Excerpt.of(statement, clash.second())
                        + " is never true for those",
                "move it into the join's ON, or combine the two conditions with OR");
    }

    private static Finding ofClash(
            ScriptStatement statement, Contradictions.Contradiction clash, Supplier<Set<Span>> filters) {
        if (clash.first().equals(clash.second())) {
            return Finding.warning(
                    clash.first().span(),
                    Excerpt.of(statement, clash.first()) + " can never be true" + consequence(filters, clash.first()),
                    "write the lower bound first");
        }
        return Finding.warning(
                clash.second().span(),
                Excerpt.of(statement, clash.first()) + " and " + Excerpt.of(statement, clash.second())
                        + " can never both be true" + consequence(filters, clash.second()),
                "correct one, or combine them with OR");
    }

    private static Optional<Finding> withNull(
            ScriptStatement statement, Expression.Operation comparison, Supplier<Set<Span>> filters) {
        return comparison.operands().stream().anyMatch(Conditions::isNull)
                        && statement.bindings().readsColumn(comparison)
                ? Optional.of(Finding.warning(
                        comparison.span(),
                        Excerpt.of(statement, comparison) + " can never be true" + consequence(filters, comparison),
                        comparison.operator() == Operator.EQUAL ? "write IS NULL" : "write IS NOT NULL"))
                : Optional.empty();
    }

    /** Where the conditions stand that AND joins in a WHERE. */
    private static Set<Span> filtersOf(ScriptStatement statement) {
        return statement.blocks().stream()
                .flatMap(block -> Conditions.ofWhere(block.syntax()).stream())
                .map(Expression::span)
                .collect(toSet());
    }

    private static String consequence(Supplier<Set<Span>> filters, Expression condition) {
        return filters.get().contains(condition.span()) ? ", so this WHERE can never return a row" : "";
    }
}
