package dev.hivetune.rules.filter;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.IntegerLiteral;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Hive compares a STRING with a BIGINT as DOUBLE, which keeps 53 bits: long ids that differ in their last digits match. */
@Manual(what = """
        A join or another comparison of a `STRING`, `VARCHAR` or `CHAR` with a `BIGINT`.
        """, why = """
        Hive converts both to `DOUBLE`, which holds integers exactly only up to 9,007,199,254,740,992. Longer ids that
        differ in their last digits match each other. This happens in a join and in `IN (SELECT …)`. Elsewhere Hive
        refuses the comparison, unless `hive.strict.checks.type.safety` is off. Spark converts the string to `BIGINT`.
        """, safety = """
        Only suggested, since the fix changes the result. The types come from DDL, statistics or casts; without them the
        rule finds nothing. `INT` keys, and literals up to that size, fit into a `DOUBLE` and are not reported.
        """)
public final class StringBigintJoin implements StatementRule {
    private static final Optional<String> BIGINT = Optional.of("bigint");
    private static final int DOUBLE_BITS = 53;
    private static final Set<Operator> EQUALITIES =
            EnumSet.of(Operator.EQUAL, Operator.NULL_SAFE_EQUAL, Operator.NOT_EQUAL, Operator.IN);

    @Override
    public String name() {
        return "string-bigint-join";
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        DeclaredTypes types = new DeclaredTypes(statement.bindings());
        List<Finding> findings = new ArrayList<>();
        for (Expression.Operation test : statement.bindings().all(Expression.Operation.class)) {
            if (EQUALITIES.contains(test.operator())) {
                test.operands().stream()
                        .skip(1)
                        .flatMap(other ->
                                comparison(
                                        statement, test, List.of(test.operands().get(0), other), types)
                                        .stream())
                        .findFirst()
                        .ifPresent(findings::add);
            }
        }
        for (Expression.Quantified test : statement.bindings().all(Expression.Quantified.class)) {
            withSubquery(statement, test, types).ifPresent(findings::add);
        }
        for (Relation.Block block : statement.blocks()) {
            FromClause.joins(block).forEach(join -> findings.addAll(using(statement, join, types)));
        }
        return findings.size() > 1 ? findings.stream().distinct().toList() : findings;
    }

    private static Optional<Finding> comparison(
            ScriptStatement statement, Expression test, List<Expression> sides, DeclaredTypes types) {
        return stringSide(typeOf(sides.get(0), types), typeOf(sides.get(1), types))
                .map(string -> finding(
                        test.span(),
                        Excerpt.of(statement, sides.get(string)),
                        Excerpt.of(statement, sides.get(1 - string))));
    }

    /** Of the constants, only an integer that a DOUBLE cannot tell from its neighbours counts. */
    private static Optional<String> typeOf(Expression side, DeclaredTypes types) {
        if (IntegerLiteral.of(side)
                .filter(literal -> literal.value().bitLength() > DOUBLE_BITS)
                .isPresent()) {
            return BIGINT;
        }
        return types.of(side).filter(type -> !Conditions.isConstant(side));
    }

    private static Optional<Finding> withSubquery(
            ScriptStatement statement, Expression.Quantified test, DeclaredTypes types) {
        return statement
                .bindings()
                .subquery(test)
                .flatMap(result -> result.columns().known().stream().findFirst())
                .flatMap(column -> {
                    List<String> sides = List.of(Excerpt.of(statement, test.subject()), column.name());
                    return stringSide(typeOf(test.subject(), types), types.of(column))
                            .map(string -> string == 0
                                    ? finding(test.span(), sides.get(0), "the subquery's " + sides.get(1))
                                    : finding(test.span(), sides.get(1), sides.get(0)));
                });
    }

    private static List<Finding> using(ScriptStatement statement, Relation.Join join, DeclaredTypes types) {
        List<Finding> findings = new ArrayList<>();
        for (Bindings.JoinKey key : statement.bindings().joinKeys(join.syntax())) {
            List<String> sides =
                    List.of("left." + key.left().name(), "right." + key.right().name());
            stringSide(types.of(key.left()), types.of(key.right()))
                    .ifPresent(string -> findings.add(
                            finding(join.syntax().using().get(0).span(), sides.get(string), sides.get(1 - string))));
        }
        return findings;
    }

    /** Which of two keys, 0 or 1, is a string while the other is a BIGINT. */
    private static Optional<Integer> stringSide(Optional<String> first, Optional<String> second) {
        if (second.equals(BIGINT)) {
            return first.filter(StringBigintJoin::isString).map(type -> 0);
        }
        return first.equals(BIGINT) ? second.filter(StringBigintJoin::isString).map(type -> 1) : Optional.empty();
    }

    private static boolean isString(String type) {
        return type.equals("string") || type.startsWith("varchar") || type.startsWith("char");
    }

    private static Finding finding(Span span, String string, String number) {
        return Finding.error(
                span,
                string + " is a string and " + number
                        + " a BIGINT, so Hive compares them as DOUBLE, and ids of 16 digits or more match their neighbours",
                "compare CAST(" + string + " AS BIGINT)");
    }
}
