package dev.hivetune.rules.compile;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Queries that must have so many columns and do not, and new tables with two columns of one name. */
record ColumnCounts(ScriptStatement statement) {
    List<Finding> in(List<Relation> relations) {
        List<Finding> findings = new ArrayList<>();
        for (Relation relation : relations) {
            if (relation instanceof Relation.SetOperation operation) {
                ofOperands(operation).ifPresent(findings::add);
            } else if (relation instanceof Relation.Values values) {
                ofRows(values.syntax()).ifPresent(findings::add);
            } else if (relation instanceof Relation.Block block
                    && !block.subqueries().isEmpty()) {
                Expression.withDescendants(block.expressions())
                        .forEach(part -> ofSubquery(part).ifPresent(findings::add));
            }
        }
        ofResult().ifPresent(findings::add);
        return findings;
    }

    /** Of a CREATE TABLE that lists its columns. */
    static List<Finding> ofDefinition(ScriptStatement statement) {
        if (!(statement.syntax() instanceof Statement.CreateTable create)) {
            return List.of();
        }
        Set<String> taken = new HashSet<>();
        return Stream.concat(create.columns().stream(), create.partitionColumns().stream())
                .map(ColumnDefinition::name)
                .filter(name -> !taken.add(name.key()))
                .map(name -> Finding.error(
                        name.span(), "the table has a column " + name.key() + " already", "remove or rename one"))
                .toList();
    }

    static String columns(int count) {
        return count + (count == 1 ? " column" : " columns");
    }

    private OptionalInt count(Relation.Result result) {
        return new UncertainColumns(statement).count(result.columns());
    }

    private Optional<Finding> ofOperands(Relation.SetOperation operation) {
        OptionalInt expected = count(operation.operands().get(0));
        for (int i = 1; i < operation.operands().size(); i++) {
            OptionalInt given = count(operation.operands().get(i));
            Query.SetOperation.Step step = operation.syntax().steps().get(i - 1);
            if (expected.isEmpty()) {
                expected = given;
            } else if (given.isPresent() && !given.equals(expected)) {
                return Optional.of(Finding.error(
                        step.operand().span(),
                        "this side of the " + step.kind() + " has " + columns(given.getAsInt())
                                + ", and the one before has " + expected.getAsInt(),
                        "select the same number of columns on both sides"));
            }
        }
        return Optional.empty();
    }

    private static Optional<Finding> ofRows(Query.Values values) {
        List<Select.Item> first = values.rows().get(0);
        return values.rows().stream()
                .filter(row -> row.size() != first.size() && !mayBeLonger(row) && !mayBeLonger(first))
                .findFirst()
                .map(row -> Finding.error(
                        row.get(0).span(),
                        "this row has " + columns(row.size()) + ", and the first has " + first.size(),
                        "give every row the same number of values"));
    }

    static boolean mayBeLonger(List<Select.Item> row) {
        return row.stream().anyMatch(item -> item.expression() instanceof Expression.Placeholder);
    }

    /** Spark compares a struct with a subquery's whole row, so only a subject that is surely one value counts. */
    private Optional<Finding> ofSubquery(Expression expression) {
        boolean takesOne = expression instanceof Expression.ScalarSubquery
                || (expression instanceof Expression.Quantified test
                        && !mayBeRow(test.subject().withoutParentheses()));
        if (!takesOne) {
            return Optional.empty();
        }
        Expression.Subquery subquery = (Expression.Subquery) expression;
        int given = statement
                .bindings()
                .subquery(subquery)
                .map(this::count)
                .orElse(OptionalInt.empty())
                .orElse(1);
        return given == 1
                ? Optional.empty()
                : Optional.of(Finding.error(
                        subquery.query().span(), "this subquery has " + columns(given), "select exactly one column"));
    }

    private static boolean mayBeRow(Expression subject) {
        return Conditions.is(subject, Operator.ROW)
                || subject instanceof Expression.Placeholder
                || (subject instanceof Expression.Call call && call.name().endsWith("struct"));
    }

    private Optional<Finding> ofResult() {
        Relation.Result result = statement.bound().results().get(0);
        if (statement.syntax() instanceof Statement.CreateView view
                && !view.columns().isEmpty()) {
            int named = view.columns().size() + view.partitionColumns().size();
            int given = count(result).orElse(named);
            return given == named
                            || given == view.columns().size()
                            || view.columns().stream().anyMatch(name -> Placeholders.occurIn(name.text()))
                    ? Optional.empty()
                    : Optional.of(Finding.error(
                            view.name().span(),
                            "the view names " + columns(named) + ", and its query has " + given,
                            "give one name for each column of the query"));
        }
        if (statement.syntax() instanceof Statement.CreateView view && !view.temporary()) {
            return repeatedName(result, view.name(), false);
        }
        return statement.syntax() instanceof Statement.CreateTable create
                ? repeatedName(
                        result,
                        create.name(),
                        statement.settings().target().dialect().renamesRepeatedResults())
                : Optional.empty();
    }

    /** Where the engine renames some repeats, only those of two tables, or beside a star, are surely refused. */
    private Optional<Finding> repeatedName(Relation.Result result, QualifiedName created, boolean renamesSome) {
        Map<String, Column> taken = new HashMap<>();
        for (Column column : result.columns().known()) {
            Column earlier = taken.putIfAbsent(column.name(), column);
            if (earlier != null && (!renamesSome || areOfTwoTables(earlier, column))) {
                return Optional.of(Finding.error(
                        created.span(), "its query has two columns called " + column.name(), "give one another alias"));
            }
        }
        return Optional.empty();
    }

    private boolean areOfTwoTables(Column one, Column other) {
        if (one.origin() instanceof Origin.Computed first && other.origin() instanceof Origin.Computed second) {
            return isQualified(first.expression(), one)
                    && isQualified(second.expression(), other)
                    && !statement
                            .bindings()
                            .column(first.expression())
                            .equals(statement.bindings().column(second.expression()));
        }
        return one.origin() instanceof Origin.Passed
                && other.origin() instanceof Origin.Passed
                && !one.origin().equals(other.origin());
    }

    private static boolean isQualified(Expression item, Column result) {
        return item instanceof Expression.Field field && field.name().key().equals(result.name());
    }
}
