package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.hive.TypeRules;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Types whole queries: set operations, VALUES and blocks. {@code outer} is the clause that a subquery stands in. */
record QueryTyper(Typing typing, Optional<ExpressionTyper> outer) {
    QueryOutput outermost(Relation.Result query, Optional<List<HiveType>> targets, Span span) {
        return Typing.at(span, () -> {
            QueryOutput result = query instanceof Relation.Values values ? values(values, targets) : type(query, true);
            if (targets.isPresent() && targets.get().size() != result.columns().size()) {
                throw new Refusal(
                        span,
                        "the query has " + result.columns().size() + " columns, but "
                                + targets.get().size() + " are to be written");
            }
            targets.ifPresent(types -> IntStream.range(0, types.size())
                    .filter(i -> !SparkAgreement.onCast(result.types().get(i), types.get(i)))
                    .forEach(i -> typing.environment()
                            .divergences()
                            .ifPresent(all -> all.noteShared(
                                    span, "storing " + result.types().get(i) + " as " + types.get(i)))));
            return targets.map(types -> converted(result, types)).orElse(result);
        });
    }

    QueryOutput nested(Relation.Result query) {
        return type(query, false);
    }

    QueryOutput converted(QueryOutput selection, List<HiveType> types) {
        Map<Slot, Term> casts = new LinkedHashMap<>();
        List<Slot> columns = new ArrayList<>();
        for (Slot column : selection.columns()) {
            columns.add(typing.held(typing.functions().cast(column, types.get(columns.size())), column.name(), casts));
        }
        return new QueryOutput(Typing.extended(selection.step(), casts), columns);
    }

    private QueryOutput type(Relation.Result query, boolean outermost) {
        if (query instanceof Relation.Block block) {
            return new BlockTyper(typing, outer, block).type(outermost);
        }
        if (query instanceof Relation.Values values) {
            return values(values, Optional.empty());
        }
        QueryOutput rows = query instanceof Relation.Arranged arranged
                ? type(arranged.input(), outermost)
                : new SetOperationTyper(typing, this).type((Relation.SetOperation) query);
        typing.define(query.columns().known(), rows.columns());
        Ordering ordering = new Ordering(typing, query.arrangement(), outermost);
        List<OrderKey> keys = ordering.keys(ExpressionTyper.ofRows(typing, Optional.empty()), rows.columns());
        return new QueryOutput(ordering.applied(rows.step(), keys), rows.columns());
    }

    /** Hive first gives each column one type. Values that have none in common still fit where an INSERT says which. */
    private QueryOutput values(Relation.Values values, Optional<List<HiveType>> targets) {
        ExpressionTyper typer = ExpressionTyper.ofRows(typing, Optional.empty());
        List<Column> names = values.columns().known();
        List<List<Term>> rows = new ArrayList<>();
        for (List<Select.Item> row : values.syntax().rows()) {
            if (row.size() != names.size()) {
                throw new Refusal(
                        row.get(0).span(), "this row has " + row.size() + " values, and the first has " + names.size());
            }
            rows.add(row.stream().map(item -> typer.type(item.expression())).toList());
        }
        List<Slot> columns = new ArrayList<>();
        for (Column column : names) {
            int position = columns.size();
            HiveType type = commonType(rows, position)
                    .or(() -> targets.filter(types -> position < types.size()).map(types -> types.get(position)))
                    .orElseThrow(() -> new Refusal(
                            values.syntax().span(), "the values of column " + (position + 1) + " have no common type"));
            columns.add(typing.slot(column.name(), type));
        }
        rows.replaceAll(row -> IntStream.range(0, row.size())
                .mapToObj(
                        i -> typing.functions().cast(row.get(i), columns.get(i).type()))
                .toList());
        return new QueryOutput(new Step.Values(columns, rows), columns);
    }

    private static Optional<HiveType> commonType(List<List<Term>> rows, int position) {
        Optional<HiveType> common = Optional.of(HiveType.VOID);
        for (List<Term> row : rows) {
            common = common.flatMap(
                    type -> TypeRules.forAlternatives(type, row.get(position).type()));
        }
        return common;
    }
}
