package dev.hivetune.rules.filter;

import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Manual;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.Severity;
import dev.hivetune.rules.reading.BlockRule;
import dev.hivetune.rules.reading.Excerpt;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hive compares a STRING with a BIGINT as DOUBLE, which keeps 53 bits: long ids that differ in their last digits match. */
@Manual(what = """
        A join of a `STRING`, `VARCHAR` or `CHAR` key with a `BIGINT` key.
        """, why = """
        Hive converts both to `DOUBLE`, which holds integers exactly only up to 9,007,199,254,740,992. Longer
        ids that differ in their last digits match each other.
        """, safety = """
        The cure changes the answer, so it is only suggested. The types come from DDL, statistics or casts;
        without them the rule finds nothing. `INT` keys fit into a `DOUBLE` and are not reported.
        """)
public final class StringBigintJoin implements BlockRule {
    @Override
    public String name() {
        return "string-bigint-join";
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        DeclaredTypes types = new DeclaredTypes(statement.bindings());
        List<Relation.Join> joins = FromClause.joins(block);
        Stream<Finding> written = Stream.concat(
                        joins.stream().flatMap(join -> Conditions.ofOn(join).stream()),
                        joins.isEmpty() ? Stream.empty() : Conditions.ofWhere(block.syntax()).stream())
                .flatMap(condition -> Conditions.operands(condition, Operator.EQUAL)
                        .or(() -> Conditions.operands(condition, Operator.NULL_SAFE_EQUAL))
                        .filter(sides -> sides.stream().noneMatch(Conditions::isConstant))
                        .flatMap(sides -> finding(
                                condition.span(),
                                sides.stream()
                                        .map(side ->
                                                new Key(Excerpt.of(statement.source(), side.span()), types.of(side)))
                                        .toList()))
                        .stream());
        Stream<Finding> using = joins.stream()
                .flatMap(join -> statement.bindings().joinKeys(join.syntax()).stream()
                        .flatMap(key -> finding(
                                join.syntax().using().get(0).span(),
                                List.of(
                                        new Key("left." + key.left().name(), types.of(key.left())),
                                        new Key("right." + key.right().name(), types.of(key.right()))))
                                .stream()));
        return Stream.concat(written, using);
    }

    private record Key(String text, Optional<String> type) {
        boolean is(String pattern) {
            return type.filter(name -> name.matches(pattern)).isPresent();
        }
    }

    private static Optional<Finding> finding(Span span, List<Key> keys) {
        return keys.stream()
                .filter(key -> key.is("string|(var)?char.*"))
                .findFirst()
                .flatMap(string -> keys.stream()
                        .filter(key -> key.is("bigint"))
                        .findFirst()
                        .map(number -> new Finding(
                                span,
                                Severity.ERROR,
                                string.text() + " is a string and " + number.text()
                                        + " a BIGINT, so Hive compares them as DOUBLE, and ids of 16 digits or more match their neighbours",
                                new Finding.Suggestion("join on CAST(" + string.text() + " AS BIGINT)"))));
    }
}
