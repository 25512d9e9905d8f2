package dev.hivetune.engine.local.query;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.QueryOutput;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.Subquery;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a typed query as nested SELECTs. A step's expressions are written before its input, which can then leave out
 * whatever nobody has used.
 */
final class StepWriter {
    /** DuckDB recurses natively once for each step. A level of a query takes up to six, and a join counts as four. */
    private static final int MOST_LEVELS = 2_500;

    private static final int LEVELS_OF_A_JOIN = 4;

    /** DuckDB orders joins in time cubic in their number. */
    private static final int JOINS_PLANNED_TOGETHER = 50;

    private final TypedQuery query;
    private final SourceWriter sources;
    private final TermWriter terms;
    private final AggregationWriter aggregations;

    /** With the order of their first use, which tells the slots used above a step from those used by it or below it. */
    private final Map<Slot, Integer> used = new HashMap<>();

    private int level;
    private int joinsAbove;
    private int crossJoins;

    StepWriter(DuckSession session, TypedQuery query, TableSource tables, HiveCalls calls) {

        this.query = query;
        this.sources = new SourceWriter(session, query, tables, used::containsKey);
        this.terms = new TermWriter(calls, this::use);
        this.aggregations = new AggregationWriter(terms);
    }

    String outermost() {
        String select = numbered(query.result(), position -> true);
        return sources.withClause(this::numbered) + select;
    }

    private String numbered(QueryOutput selection, IntPredicate wanted) {
        List<String> items = IntStream.range(0, selection.columns().size())
                .filter(wanted)
                .mapToObj(i -> use(selection.columns().get(i)) + " AS c" + i)
                .toList();
        return rows(selection.step(), Demands.NONE).select(items);
    }

    private String use(Slot slot) {
        Subquery subquery = query.subqueries().get(slot);
        if (subquery == null) {
            used.putIfAbsent(slot, used.size());
            return Rows.name(slot);
        }
        // It becomes one more join above the step's input.
        descend(LEVELS_OF_A_JOIN);
        List<String> items = subquery instanceof Subquery.Exists
                ? List.of()
                : List.of(use(subquery.query().columns().get(0)));
        String select = "(\n" + rows(subquery.query().step(), Demands.NONE).select(items) + ")";
        if (subquery instanceof Subquery.Any any) {
            return "(" + terms.sql(any.subject()) + " " + any.comparison() + " ANY " + select + ")";
        }
        return subquery instanceof Subquery.Exists ? "(EXISTS " + select + ")" : select;
    }

    private void descend(int levels) {
        level += levels;
        if (level > MOST_LEVELS) {
            throw new HiveFailure("with its views and CTEs inlined, the query stacks more than "
                    + MOST_LEVELS / LEVELS_OF_A_JOIN + " joins and subqueries, or " + MOST_LEVELS + " steps");
        }
    }

    private Rows rows(Step step, Demands demands) {
        int above = level;
        int usedAbove = used.size();
        descend(step instanceof Step.Join ? LEVELS_OF_A_JOIN : 1);
        Rows rows = rows(step, demands, slot -> used.getOrDefault(slot, usedAbove) < usedAbove);
        level = above;
        return rows;
    }

    private Rows rows(Step step, Demands demands, Predicate<Slot> wanted) {
        if (step instanceof Step.Scan scan) {
            return sources.scan(scan, demands);
        }
        if (step instanceof Step.Filter filter) {
            String condition = terms.sql(filter.condition());
            return rows(filter.input(), demands.and(filter.condition())).filtered(condition);
        }
        if (step instanceof Step.Extend extend) {
            Map<Slot, String> items = computed(extend.definitions(), terms::sql);
            return rows(extend.input(), demands.below(extend.definitions())).adding(items, wanted);
        }
        if (step instanceof Step.Windows windows) {
            Map<Slot, String> items = computed(windows.calls(), aggregations::window);
            return rows(windows.input(), demands.below(windows)).adding(items, wanted);
        }
        if (step instanceof Step.Aggregate aggregate) {
            return aggregate(aggregate, demands);
        }
        if (step instanceof Step.Join join) {
            return join(join, demands, wanted);
        }
        if (step instanceof Step.Generate generate) {
            return generate(generate, demands, wanted);
        }
        if (step instanceof Step.SetOperation operation) {
            return setOperation(operation, demands);
        }
        if (step instanceof Step.Sort sort) {
            return sort(sort, demands);
        }
        if (step instanceof Step.Reuse reuse) {
            return sources.reuse(reuse);
        }
        return step instanceof Step.Values values ? sources.values(values, terms) : Rows.of("SELECT 1", List.of());
    }

    private <T> Map<Slot, String> computed(Map<Slot, T> definitions, Function<T, String> sql) {
        Map<Slot, String> items = new LinkedHashMap<>();
        definitions.forEach((slot, definition) -> {
            if (used.containsKey(slot)) {
                items.put(slot, sql.apply(definition));
            }
        });
        return items;
    }

    private Rows aggregate(Step.Aggregate aggregate, Demands demands) {
        Map<Slot, String> computed = computed(aggregate.aggregates(), aggregations::ofGroup);
        GroupWriter groups = new GroupWriter(aggregate);
        List<String> items = Stream.concat(groups.items(this::use).stream(), Rows.items(computed).stream())
                .toList();
        Demands below = aggregate.sets().isEmpty() && !aggregate.keys().isEmpty() ? demands : Demands.NONE;
        return Rows.of(
                groups.input(rows(aggregate.input(), below)).select(items) + "\nGROUP BY " + groups.clause(),
                Stream.concat(groups.slots().stream(), computed.keySet().stream())
                        .toList());
    }

    private Rows join(Step.Join join, Demands demands, Predicate<Slot> wanted) {
        String condition = terms.sql(join.condition());
        String kind =
                switch (join.kind()) {
                    case INNER, CROSS -> "";
                    case LEFT_SEMI -> "SEMI ";
                    case LEFT_ANTI -> "ANTI ";
                    case LEFT, RIGHT, FULL -> join.kind() + " ";
                };
        int crossJoinsElsewhere = crossJoins;
        crossJoins += join.condition() instanceof Term.Constant ? 1 : 0;
        joinsAbove++;
        Rows left = rows(join.left(), demands.leftOf(join));
        Rows right = rows(join.right(), demands.rightOf(join));
        // A cross join must stay within reach of the WHERE above it, which may hold its condition.
        boolean apart = joinsAbove-- % JOINS_PLANNED_TOGETHER == 0 && crossJoins == crossJoinsElsewhere;
        Stream<Slot> ofRight = join.onlyFilters() ? Stream.empty() : right.slots().stream();
        List<Slot> slots =
                Stream.concat(left.slots().stream(), ofRight).filter(wanted).toList();
        Rows joined = new Rows(
                left.asOperand() + "\n" + kind + "JOIN " + right.asOperand() + "\nON " + condition,
                Optional.empty(),
                slots);
        String select = joined.select(slots.stream().map(Rows::name).toList());
        return Rows.of(apart ? Rows.computedApart(select) : select, slots);
    }

    private Rows generate(Step.Generate generate, Demands demands, Predicate<Slot> wanted) {
        String list = terms.sql(generate.rows());
        String unnested =
                generate.outer() ? "invoke(lambda l: CASE WHEN len(l) > 0 THEN l ELSE [NULL] END, " + list + ")" : list;
        Slot row = new Slot(
                -generate.fields().get(0).id(),
                "row",
                generate.rows().type().parts().get(0));
        Map<Slot, String> fields = new LinkedHashMap<>();
        generate.fields().forEach(field -> fields.put(field, Rows.name(row) + ".f" + fields.size()));
        return rows(generate.input(), demands)
                .adding(Map.of(row, "unnest(" + unnested + ")"), wanted)
                .adding(fields, wanted);
    }

    private Rows setOperation(Step.SetOperation operation, Demands demands) {
        List<Slot> columns = operation.columns();
        if (!operation.all() || operation.kind() != Query.SetOperation.Kind.UNION) {
            columns.forEach(this::use);
        }
        List<String> operands = new ArrayList<>();
        for (QueryOutput operand : operation.operands()) {
            Map<Slot, Term> own = new LinkedHashMap<>();
            columns.forEach(column -> own.put(column, operand.columns().get(own.size())));
            List<String> items = Rows.items(computed(own, terms::sql));
            operands.add(rows(operand.step(), demands.below(own)).select(items));
        }
        return Rows.of(
                SetOperations.sql(operation.kind(), operation.all(), operands),
                columns.stream().filter(used::containsKey).toList());
    }

    private Rows sort(Step.Sort sort, Demands demands) {
        String order = aggregations.orderBy(sort.keys());
        String limit = sort.limit().isEmpty() ? "" : "\nLIMIT " + sort.limit().getAsLong() + " OFFSET " + sort.offset();
        Rows input = rows(sort.input(), sort.limit().isEmpty() ? demands : Demands.NONE);
        return Rows.of(input.select(List.of("*")) + (order.isEmpty() ? "" : "\n" + order) + limit, input.slots());
    }
}
