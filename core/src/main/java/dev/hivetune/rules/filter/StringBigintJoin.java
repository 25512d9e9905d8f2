package dev.hivetune.rules.filter;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hive compares a STRING with a BIGINT as DOUBLE, which keeps 53 bits: long ids that differ in their last digits match. */
@Manual(what = """
        A join of a `STRING`, `VARCHAR` or `CHAR` key with a `BIGINT` key.
        """, why = """
        Hive converts both to `DOUBLE`, which holds integers exactly only up to 9,007,199,254,740,992. Longer
        ids that differ in their last digits match each other. Spark converts the string to `BIGINT`.
        """, safety = """
        The cure changes the answer, so it is only suggested. The types come from DDL, statistics or casts;
        without them the rule finds nothing. `INT` keys fit into a `DOUBLE` and are not reported.
        """)
public final class StringBigintJoin implements BlockRule {
    private static final Optional<String> BIGINT = Optional.of("bigint");

    @Override
    public String name() {
        return "string-bigint-join";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return Blocks.hasJoin(block);
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        DeclaredTypes types = new DeclaredTypes(statement.bindings());

        List<Finding> findings = new ArrayList<>();
        for (Expression condition : Conditions.ofWhereAndOn(block)) {
            if (Conditions.is(condition, Operator.EQUAL) || Conditions.is(condition, Operator.NULL_SAFE_EQUAL)) {
                List<Expression> sides = condition.children();
                stringSide(types.of(sides.get(0)), types.of(sides.get(1)))
                        .filter(string -> sides.stream().noneMatch(Conditions::isConstant))
                        .ifPresent(string -> findings.add(finding(
                                condition.span(),
                                Excerpt.of(statement.source(), sides.get(string).span()),
                                Excerpt.of(
                                        statement.source(),
                                        sides.get(1 - string).span()))));
            }
        }
        for (Relation.Join join : FromClause.joins(block)) {
            for (Bindings.JoinKey key : statement.bindings().joinKeys(join.syntax())) {
                List<String> sides = List.of(
                        "left." + key.left().name(), "right." + key.right().name());
                stringSide(types.of(key.left()), types.of(key.right()))
                        .ifPresent(string -> findings.add(finding(
                                join.syntax().using().get(0).span(), sides.get(string), sides.get(1 - string))));
            }
        }
        return findings.stream();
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
        return new Finding(
                span,
                Severity.ERROR,
                string + " is a string and " + number
                        + " a BIGINT, so Hive compares them as DOUBLE, and ids of 16 digits or more match their neighbours",
                new Finding.Suggestion("join on CAST(" + string + " AS BIGINT)"));
    }
}
