package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.Selection;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.Subquery;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a typed query as nested SELECTs. Each slot is a column with a name of its own, so nothing needs a qualifier. A
 * step's expressions are written before its input, which can then leave out whatever nobody has used.
 */
final class StepWriter {
    /** The FROM and WHERE clauses of a SELECT that is still to be written. */
    private record Rows(String from, Optional<String> where) {
        static Rows of(String query) {
            return new Rows("(\n" + query + ")", Optional.empty());
        }

        /** A SELECT needs a column even where only the number of rows matters. */
        String select(List<String> items) {
            return "SELECT " + (items.isEmpty() ? "1" : String.join(", ", items)) + "\nFROM " + from
                    + where.map(condition -> "\nWHERE " + condition).orElse("");
        }

        Rows adding(List<String> items) {
            return items.isEmpty()
                    ? this
                    : of(select(Stream.concat(Stream.of("*"), items.stream()).toList()));
        }

        String asOperand() {
            return where.isEmpty() && from.startsWith("(") ? from : of(select(List.of("*"))).from;
        }
    }

    private final TypedQuery query;
    private final TableSource tables;
    private final TermWriter terms;
    private final AggregationWriter aggregations;
    private final Set<Slot> used = new HashSet<>();

    StepWriter(TypedQuery query, TableSource tables, HiveCalls calls) {
        this.query = query;
        this.tables = tables;
        this.terms = new TermWriter(calls, this::use);
        this.aggregations = new AggregationWriter(terms);
    }

    String outermost() {
        List<Slot> columns = query.result().columns();
        List<String> items = IntStream.range(0, columns.size())
                .mapToObj(i -> use(columns.get(i)) + " AS c" + i)
                .toList();
        return rows(query.result().step(), Demands.NONE).select(items);
    }

    private String use(Slot slot) {
        Subquery subquery = query.subqueries().get(slot);
        if (subquery == null) {
            used.add(slot);
            return name(slot);
        }
        List<String> items = subquery instanceof Subquery.Exists
                ? List.of()
                : List.of(use(subquery.query().columns().get(0)));
        String select = "(\n" + rows(subquery.query().step(), Demands.NONE).select(items) + ")";
        if (subquery instanceof Subquery.Any any) {
            return "(" + terms.sql(any.subject()) + " " + any.comparison() + " ANY " + select + ")";
        }
        return subquery instanceof Subquery.Exists ? "(EXISTS " + select + ")" : select;
    }

    private static String name(Slot slot) {
        return (slot.name().matches("[a-z_]\\w*") ? slot.name() : "column") + "_" + slot.id();
    }

    private Rows rows(Step step, Demands demands) {
        if (step instanceof Step.Scan scan) {
            return scan(scan, demands);
        }
        if (step instanceof Step.Filter filter) {
            String condition = terms.sql(filter.condition());
            Rows input = rows(filter.input(), demands.and(filter.condition()));
            return new Rows(input.where().isEmpty() ? input.from() : input.asOperand(), Optional.of(condition));
        }
        if (step instanceof Step.Extend extend) {
            List<String> items = items(extend.definitions(), terms::sql);
            return rows(extend.input(), demands.below(extend.definitions())).adding(items);
        }
        if (step instanceof Step.Windows windows) {
            List<String> items = items(windows.calls(), aggregations::window);
            return rows(windows.input(), demands.below(windows)).adding(items);
        }
        if (step instanceof Step.Aggregate aggregate) {
            return aggregate(aggregate, demands);
        }
        if (step instanceof Step.Join join) {
            return join(join, demands);
        }
        if (step instanceof Step.Generate generate) {
            return generate(generate, demands);
        }
        if (step instanceof Step.SetOperation operation) {
            return setOperation(operation, demands);
        }
        if (step instanceof Step.Sort sort) {
            return sort(sort, demands);
        }
        return step instanceof Step.Values values ? values(values) : new Rows("(SELECT 1)", Optional.empty());
    }

    private <T> List<String> items(Map<Slot, T> definitions, Function<T, String> sql) {
        List<String> items = new ArrayList<>();
        definitions.forEach((slot, definition) -> {
            if (used.contains(slot)) {
                items.add(sql.apply(definition) + " AS " + name(slot));
            }
        });
        return items;
    }

    private Rows scan(Step.Scan scan, Demands demands) {
        List<Slot> needed = Stream.concat(scan.columns().stream(), scan.partitionKeys().stream())
                .filter(used::contains)
                .toList();
        String relation = tables.relation(new TableSource.Scan(
                scan.span(),
                scan.table(),
                needed.stream()
                        .map(slot -> new TableSource.ScanColumn(
                                slot.name(), slot.type(), scan.partitionKeys().contains(slot)))
                        .toList(),
                demands.onPartitions(scan.partitionKeys(), query.functions())));
        List<String> items = needed.stream()
                .map(slot -> "t." + Encoding.identifier(slot.name()) + " AS " + name(slot))
                .toList();
        return Rows.of(new Rows(relation + " AS t", Optional.empty()).select(items));
    }

    private Rows values(Step.Values values) {
        String rows = values.rows().stream()
                .map(row -> row.stream().map(terms::sql).collect(joining(", ", "(", ")")))
                .collect(joining(",\n"));
        String names = values.columns().stream().map(StepWriter::name).collect(joining(", "));
        return Rows.of("SELECT * FROM (VALUES " + rows + ") AS t(" + names + ")");
    }

    private Rows aggregate(Step.Aggregate aggregate, Demands demands) {
        List<String> items = new ArrayList<>(items(aggregate.aggregates(), aggregations::ofGroup));
        String groupBy;
        if (aggregate.sets().isPresent()) {
            groupBy = groupingSets(aggregate.keys(), aggregate.sets().get(), items);
        } else {
            List<String> keys = aggregate.keys().stream().map(this::use).toList();
            items.addAll(0, keys);
            groupBy = keys.isEmpty() ? "()" : String.join(", ", keys);
        }
        Demands below = aggregate.sets().isEmpty() && !aggregate.keys().isEmpty() ? demands : Demands.NONE;
        return Rows.of(rows(aggregate.input(), below).select(items) + "\nGROUP BY " + groupBy);
    }

    /** Adds the keys and the id to the items. DuckDB knows no key that is in none of the sets. */
    private String groupingSets(List<Slot> keys, Step.GroupingSets sets, List<String> items) {
        StringJoiner id = new StringJoiner(" | ", "CAST(", " AS BIGINT)").setEmptyValue("CAST(0 AS BIGINT)");
        for (Slot key : keys) {
            boolean occurs = sets.sets().stream().anyMatch(set -> set.contains(key));
            items.add(occurs ? use(key) : Encoding.literal(key.type(), null) + " AS " + name(key));
            long bit = 1L << (keys.size() - 1 - keys.indexOf(key));
            id.add(occurs ? "(grouping(" + name(key) + ") * " + bit + ")" : "(" + bit + ")");
        }
        items.add(id + " AS " + name(sets.id()));
        return sets.sets().stream()
                .map(set -> keys.stream()
                        .filter(set::contains)
                        .map(StepWriter::name)
                        .collect(joining(", ", "(", ")")))
                .collect(joining(", ", "GROUPING SETS (", ")"));
    }

    private Rows join(Step.Join join, Demands demands) {
        String condition = terms.sql(join.condition());
        String kind =
                switch (join.kind()) {
                    case INNER, CROSS -> "";
                    case LEFT_SEMI -> "SEMI ";
                    case LEFT_ANTI -> "ANTI ";
                    case LEFT, RIGHT, FULL -> join.kind() + " ";
                };
        String left = rows(join.left(), demands.leftOf(join)).asOperand();
        String right = rows(join.right(), demands.rightOf(join)).asOperand();
        return Rows.of("SELECT *\nFROM " + left + "\n" + kind + "JOIN " + right + "\nON " + condition);
    }

    private Rows generate(Step.Generate generate, Demands demands) {
        String list = terms.sql(generate.rows());
        String row = "row_" + generate.fields().get(0).id();
        List<String> fields = IntStream.range(0, generate.fields().size())
                .mapToObj(i -> row + ".f" + i + " AS " + name(generate.fields().get(i)))
                .toList();
        String unnested =
                generate.outer() ? "invoke(lambda l: CASE WHEN len(l) > 0 THEN l ELSE [NULL] END, " + list + ")" : list;
        return rows(generate.input(), demands)
                .adding(List.of("unnest(" + unnested + ") AS " + row))
                .adding(fields);
    }

    private Rows setOperation(Step.SetOperation operation, Demands demands) {
        boolean onlyAppends = operation.all() && operation.kind() == Query.SetOperation.Kind.UNION;
        List<Slot> columns = operation.columns();
        StringJoiner sql = new StringJoiner("\n" + operation.kind() + (operation.all() ? " ALL\n" : "\n"));
        for (Selection operand : operation.operands()) {
            Map<Slot, Term> sources = new LinkedHashMap<>();
            columns.forEach(column -> sources.put(column, operand.columns().get(sources.size())));
            if (!onlyAppends) {
                used.addAll(columns);
            }
            List<String> items = items(sources, terms::sql);
            sql.add(rows(operand.step(), demands.below(sources)).select(items));
        }
        return Rows.of(sql.toString());
    }

    private Rows sort(Step.Sort sort, Demands demands) {
        String order = aggregations.orderBy(sort.keys());
        String limit = sort.limit().isEmpty() ? "" : "\nLIMIT " + sort.limit().getAsLong() + " OFFSET " + sort.offset();
        Rows input = rows(sort.input(), sort.limit().isEmpty() ? demands : Demands.NONE);
        return Rows.of(input.select(List.of("*")) + (order.isEmpty() ? "" : "\n" + order) + limit);
    }
}
