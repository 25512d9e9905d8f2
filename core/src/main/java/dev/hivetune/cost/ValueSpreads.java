package dev.hivetune.cost;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Table;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Follows the expressions of one statement down to its tables, to tell how their values are spread. */
final class ValueSpreads {
    /** Each gives about as many values as it gets. Any other function may pick a part out, such as a field of JSON. */
    private static final Set<String> KEEPING = Set.of(
            "abs",
            "concat",
            "concat_ws",
            "date_add",
            "date_sub",
            "hash",
            "lower",
            "md5",
            "named_struct",
            "struct",
            "trim",
            "upper");

    /** Of the number of values that a function of measured columns gets, the power that it gives. */
    private static final double COARSENING = 0.75;

    /** The rows of one value mostly agree on a condition, so it less than doubles the combinations. */
    private static final double CONDITION_VALUES = 1.25;

    private final Cardinality rows;
    private final Scenario scenario;
    private final StatementReading reading;
    private final Bindings bindings;
    private final Map<Column, ValueSpread> columns = new HashMap<>();
    private final Map<Column, ValueSpread> united = new HashMap<>();

    private final IdentityHashMap<Expression, ValueSpread> expressions = new IdentityHashMap<>();

    ValueSpreads(Cardinality rows, Scenario scenario) {
        this.rows = rows;
        this.scenario = scenario;
        this.reading = rows.reading();
        this.bindings = reading.statement().bindings();
    }

    List<ValueSpread> of(List<Expression> several) {
        List<ValueSpread> spreads = new ArrayList<>(several.size());
        for (Expression expression : several) {
            spreads.add(of(expression));
        }
        return spreads;
    }

    /** Among the rows that pass a block's WHERE, which may pin an expression to a constant. */
    List<ValueSpread> in(Relation.Block block, List<Expression> several) {
        List<ValueSpread> spreads = new ArrayList<>(several.size());
        for (Expression one : several) {
            spreads.add(reading.isPinned(block, one) ? ValueSpread.constant(of(one).id()) : of(one));
        }
        return spreads;
    }

    ValueSpread of(Expression expression) {
        ValueSpread spread = expressions.get(expression);
        if (spread == null) {
            spread = derive(expression.withoutParentheses());
            expressions.put(expression, spread);
        }
        return spread;
    }

    /** Of a column of a FROM clause. */
    ValueSpread of(Column column) {
        ValueSpread spread = columns.get(column);
        if (spread == null) {
            spread = derive(column);
            columns.put(column, spread);
        }
        return spread;
    }

    List<ValueSpread> ofStored(Relation.Scan scan, List<String> names) {
        return names.stream().map(name -> rows.scan(scan).spreadOf(name)).toList();
    }

    /** Of a column among the rows that a query yields. */
    ValueSpread yieldedBy(Relation.Result query, Column column) {
        if (query instanceof Relation.Arranged arranged) {
            return yieldedBy(arranged.input(), column);
        }
        if (query instanceof Relation.SetOperation union && column.origin() instanceof Origin.Passed passed) {
            return ofUnion(union, column, passed.from());
        }
        if (!(query instanceof Relation.Block block)) {
            return of(column).atMost(rows.of(query).rows());
        }
        ValueSpread spread = column.origin() instanceof Origin.Computed computed
                ? in(block, List.of(computed.expression())).get(0)
                : of(column);
        if (!reading.aggregates(block) && !block.syntax().projection().distinct()) {
            return spread;
        }
        // After a grouping, a value is in no more rows than the other keys have combinations.
        double most = Math.max(1, rows.keyCombinationsAtMost(block) / spread.values())
                / Math.max(1, rows.of(block).rows());
        return spread.withShares(Math.min(most, spread.nullShare()), Math.min(most, spread.heaviestShare()));
    }

    private ValueSpread derive(Column column) {
        Relation owner = reading.usage().ownerOf(column).orElse(null);
        if (owner instanceof Relation.Scan scan) {
            return filtered(rows.scan(scan).spreadOf(column.name()), column);
        } else if (owner instanceof Relation.Nested nested && column.origin() instanceof Origin.Passed passed) {
            return yieldedBy(nested.query(), passed.from().get(0));
        } else if (owner instanceof Relation.Lateral lateral && rows.fanOutIsWritten(lateral)) {
            return ValueSpread.computed(
                    column.name().hashCode(), rows.fanOut(lateral.syntax().function()));
        } else if (column.origin() instanceof Origin.Computed computed) {
            return of(computed.expression());
        } else if (column.origin() instanceof Origin.Passed passed) {
            return of(passed.from().get(0));
        } else if (column.name().equals("grouping__id")) {
            // The NULLs in the keys tell the sets apart already.
            return ValueSpread.constant(0);
        } else if (column.origin() instanceof Origin.Stored stored) {
            return scenario.spreadOf(
                    stored.table(), Table.UNKNOWN, column.name(), scenario.guessedRows(stored.table()));
        }
        return scenario.guessed(
                column.name().hashCode(), column.name(), scenario.guess().rows());
    }

    private ValueSpread filtered(ValueSpread all, Column column) {
        Predicate<Expression> isIt =
                expression -> reading.usage().stored(expression).equals(Optional.of(column));
        ValueSpread spread = all;
        for (Expression filter : reading.filters().on(column)) {
            if (Conditions.pinnedBy(filter).filter(isIt).isPresent()) {
                return ValueSpread.constant(all.id());
            } else if (Conditions.testedForNull(filter).filter(isIt).isPresent()) {
                return ValueSpread.NULL;
            } else if (spread.nullShare() > 0 && Conditions.isNullRejecting(filter, isIt)) {
                spread = spread.withoutNulls();
            }
            List<Expression> list = Conditions.operands(filter, Operator.IN).orElse(List.of());
            if (!list.isEmpty() && isIt.test(list.get(0)) && list.stream().noneMatch(Conditions::isPlaceholder)) {
                spread = spread.atMost(list.size() - 1).withShares(0, spread.heaviestShare());
            }
        }
        return spread;
    }

    /** The operands are taken to hold the same kind of thing, so the one with most values stands for all. */
    private ValueSpread united(Relation.SetOperation union, List<Column> sources) {
        List<ValueSpread> parts = new ArrayList<>();
        double nulls = 0;
        double heaviest = 0;
        double all = 0;
        for (int i = 0; i < sources.size(); i++) {
            Relation.Result operand = union.operands().get(i);
            ValueSpread part = yieldedBy(operand, sources.get(i));
            double count = Math.max(1, rows.of(operand).rows());
            parts.add(part);
            nulls += count * part.nullShare();
            heaviest += count * part.heaviestShare();
            all += count;
        }
        ValueSpread widest = Collections.max(parts, Comparator.comparingDouble(ValueSpread::values));
        return widest.factors().isEmpty()
                ? ValueSpread.computed(ValueSpread.idOf("union", parts), (double)
                        parts.stream().distinct().count())
                : widest.withShares(nulls / all, heaviest / all);
    }

    /** A union may be read in several places, or be an operand of another. */
    private ValueSpread ofUnion(Relation.SetOperation union, Column column, List<Column> sources) {
        ValueSpread spread = united.get(column);
        if (spread == null) {
            spread = united(union, sources);
            united.put(column, spread);
        }
        return spread;
    }

    private ValueSpread derive(Expression expression) {
        Optional<Column> column = bindings.column(expression);
        if (column.isPresent()) {
            return of(column.get());
        } else if (Conditions.isNull(expression)) {
            return ValueSpread.NULL;
        } else if (expression instanceof Expression.Cast cast) {
            return of(cast.operand());
        } else if (expression instanceof Expression.Star star) {
            List<ValueSpread> all =
                    bindings.expansion(star).stream().map(this::of).toList();
            return all.isEmpty() ? scenario.guessed(0, "*", scenario.guess().rows()) : made("*", all);
        } else if (expression instanceof Expression.Case choice) {
            return chosen(
                    choice,
                    choice.branches().stream().map(Expression.Case.When::result).toList(),
                    choice.otherwise());
        } else if (expression instanceof Expression.Call call) {
            return ofCall(call);
        } else if (expression instanceof Expression.Operation operation) {
            return ofOperation(operation);
        }
        return picked(expression);
    }

    private ValueSpread ofCall(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        if (reading.statement().functions().kindOf(call) == Functions.Kind.AGGREGATE) {
            return Set.of(
                                            "min",
                                            "max",
                                            "first",
                                            "last",
                                            "any_value",
                                            "collect_set",
                                            "first_value",
                                            "last_value",
                                            "lag",
                                            "lead")
                                    .contains(call.name())
                            && !arguments.isEmpty()
                    ? of(arguments.get(0))
                    : ValueSpread.computed(call.name().hashCode(), 100);
        } else if (call.name().equals("if") && arguments.size() == 3) {
            return chosen(call, List.of(arguments.get(1)), Optional.of(arguments.get(2)));
        } else if (call.name().equals("pmod") && arguments.size() == 2) {
            return remainder(call);
        } else if (call.isCoalesce()) {
            return firstValue(of(arguments));
        } else if (call.name().equals("grouping")) {
            return ValueSpread.constant(0);
        } else if (call.name().equals("rand") || call.name().equals("uuid")) {
            return ValueSpread.computed(call.span().start(), Volume.MOST);
        }
        return KEEPING.contains(call.name()) ? made(call.name(), of(arguments)) : picked(call);
    }

    private ValueSpread ofOperation(Expression.Operation operation) {
        return switch (operation.operator()) {
            case MODULO -> remainder(operation);
            case INDEX, INTEGER_DIVIDE -> picked(operation);
            case ADD,
                    SUBTRACT,
                    MULTIPLY,
                    DIVIDE,
                    CONCATENATE,
                    BIT_AND,
                    BIT_OR,
                    BIT_XOR,
                    BIT_NOT,
                    NEGATIVE,
                    POSITIVE,
                    ROW -> made(operation.operator().name(), of(operation.operands()));
            default -> {
                ValueSpread inputs = made(operation.operator().name(), of(operation.operands()));
                yield testsThatGroupHasRows(operation)
                        ? ValueSpread.constant(0)
                        : ValueSpread.computed(inputs.id(), Math.min(2, inputs.values()));
            }
        };
    }

    private static boolean testsThatGroupHasRows(Expression.Operation test) {
        return test.operator() == Operator.GREATER
                && test.operands().get(0) instanceof Expression.Call call
                && call.name().equals("count")
                && test.operands().get(1) instanceof Expression.Literal bound
                && bound.value().equals("0");
    }

    private ValueSpread remainder(Expression division) {
        List<ValueSpread> parts = of(division.children());
        ValueSpread all = made("%", parts);
        return division.children().get(1) instanceof Expression.Literal divisor
                        && divisor.value().matches("\\d{1,9}")
                ? ValueSpread.computed(all.id(), Math.min(all.values(), Double.parseDouble(divisor.value())))
                : all;
    }

    /** One of some results. The outcome of the conditions is a factor of its own. */
    private ValueSpread chosen(Expression choice, List<Expression> branches, Optional<Expression> otherwise) {
        List<ValueSpread> results = of(branches);
        results.add(otherwise.map(this::of).orElse(ValueSpread.NULL));
        long id = ValueSpread.idOf("case", of(choice.children()));
        double nulls =
                results.stream().mapToDouble(ValueSpread::nullShare).average().orElseThrow();
        double heaviest =
                results.stream().mapToDouble(ValueSpread::heaviestShare).max().orElseThrow() / results.size();
        boolean ofConstants =
                results.stream().allMatch(result -> result.factors().isEmpty());
        if (ofConstants
                && of(choice.children()).stream()
                        .allMatch(part -> part.factors().isEmpty())) {
            return ValueSpread.constant(id);
        }
        // A label for a column's values goes with the other columns as that one does, and is no independent factor.
        if (ofConstants
                && bindings.referencesIn(choice)
                        .anyMatch(read -> of(read.column()).has(ValueSpread.Source.GUESSED))) {
            return scenario.guessed(id, "a CASE", scenario.guess().rows())
                    .atMost(results.size())
                    .withShares(nulls, heaviest);
        }
        results.add(ValueSpread.computed(id, ofConstants ? results.size() : CONDITION_VALUES));
        return ValueSpread.combined(id, results, nulls, heaviest);
    }

    private static ValueSpread firstValue(List<ValueSpread> choices) {
        double nulls = 1;
        double heaviest = 0;
        for (ValueSpread choice : choices) {
            heaviest = Math.max(heaviest, nulls * choice.heaviestShare());
            nulls *= choice.nullShare();
        }
        return ValueSpread.combined(ValueSpread.idOf("coalesce", choices), choices, nulls, heaviest);
    }

    private static ValueSpread made(String function, List<ValueSpread> parts) {
        List<ValueSpread> varying =
                parts.stream().filter(part -> !part.factors().isEmpty()).toList();
        long id = ValueSpread.idOf(function, parts);
        return varying.isEmpty()
                ? ValueSpread.constant(id)
                : ValueSpread.combined(
                        id,
                        varying,
                        varying.stream()
                                .mapToDouble(ValueSpread::nullShare)
                                .max()
                                .orElseThrow(),
                        varying.stream()
                                .mapToDouble(ValueSpread::heaviestShare)
                                .min()
                                .orElseThrow());
    }

    /** A part of a value. What the statements show of one part says nothing of another, or of the whole. */
    private ValueSpread picked(Expression expression) {
        ValueSpread whole = made(bindings.canonical(expression).form(), of(expression.children()));
        if (!whole.has(ValueSpread.Source.GUESSED)) {
            return whole.thinned(COARSENING);
        }
        ValueSpread.Factor source =
                Collections.max(whole.factors().values(), Comparator.comparingDouble(ValueSpread.Factor::population));
        String name = source.name().startsWith("a part of ") ? source.name() : "a part of " + source.name();
        return scenario.guessed(whole.id(), name, source.population());
    }
}
