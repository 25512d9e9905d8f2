package dev.hivetune.plan.typed;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The groups of one block: its keys and grouping sets, and the aggregates that its clauses have asked for so far. */
final class Grouping {
    private static final int MOST_KEYS_IN_SETS = 64;
    private static final int MOST_KEYS_IN_CUBE = 12;

    private final Typing typing;
    private final boolean byEverything;
    private final Map<CanonicalExpression, Slot> keys = new LinkedHashMap<>();
    private final Map<Column, Slot> keyColumns = new HashMap<>();
    private final Map<Slot, Term> definitions = new LinkedHashMap<>();
    private final Map<AggregateOperation, Slot> aggregates = new LinkedHashMap<>();
    private Optional<Step.GroupingSets> sets = Optional.empty();

    private Grouping(Typing typing, boolean byEverything) {
        this.typing = typing;
        this.byEverything = byEverything;
    }

    /** For finding out an expression's type before its block's keys are known. */
    static Grouping byEverything(Typing typing) {
        return new Grouping(typing, true);
    }

    static Grouping of(Typing typing, Select select, ExpressionTyper rows) {
        Grouping grouping = new Grouping(typing, false);
        select.groupBy().ifPresent(groupBy -> grouping.read(select, groupBy, rows));
        return grouping;
    }

    Optional<Slot> key(Expression expression) {
        return Optional.ofNullable(keys.get(typing.bindings().canonical(expression)));
    }

    Optional<Term> key(Column column, Span use) {
        return Optional.ofNullable(byEverything ? typing.term(column, use) : keyColumns.get(column));
    }

    Slot slotFor(AggregateOperation aggregation) {
        return aggregates.computeIfAbsent(
                aggregation, added -> typing.slot(added.kind().name().toLowerCase(Locale.ROOT), added.type()));
    }

    /** {@code grouping__id}. */
    Optional<Term> id() {
        HiveType type = typing.settings().target().dialect().hasIntGroupingId() ? HiveType.INT : HiveType.BIGINT;
        return sets.map(present -> typing.functions().cast(present.id(), type));
    }

    /** {@code grouping(key, …)}. */
    Term leftOut(List<Expression> asked) {
        List<Slot> all = List.copyOf(keys.values());
        List<Term> arguments = new ArrayList<>();
        arguments.add(sets.<Term>map(Step.GroupingSets::id).orElse(new Term.Constant(HiveType.BIGINT, 0L)));
        asked.forEach(key -> arguments.add(Term.Constant.of(all.size() - 1 - all.indexOf(required(key)))));
        Term bits = typing.functions().call("grouping", arguments);
        return typing.dialect().hasTinyintGrouping()
                ? typing.functions().cast(bits, HiveType.of(HiveType.Kind.TINYINT))
                : bits;
    }

    Step applied(Step input) {
        Map<Slot, AggregateOperation> bySlot = new LinkedHashMap<>();
        aggregates.forEach((aggregation, slot) -> bySlot.put(slot, aggregation));
        return new Step.Aggregate(
                Typing.extended(input, definitions),
                keys.values().stream().distinct().toList(),
                sets,
                bySlot);
    }

    private void read(Select select, Select.GroupBy groupBy, ExpressionTyper rows) {
        boolean plain = groupBy.kind() == Select.GroupBy.Kind.PLAIN;
        for (Expression written : groupBy.keys()) {
            Expression key = meant(written, select);
            if (key(key).isEmpty()) {
                Slot slot = hold(rows.type(key), plain);
                keys.put(typing.bindings().canonical(key), slot);
                typing.bindings().column(key).ifPresent(column -> keyColumns.put(column, slot));
            } else if (groupBy.kind() == Select.GroupBy.Kind.ROLLUP || groupBy.kind() == Select.GroupBy.Kind.CUBE) {
                throw new Refusal(written.span(), "a repeated key of " + groupBy.kind() + " is not supported");
            }
        }
        if (!plain) {
            sets = Optional.of(new Step.GroupingSets(
                    typing.dialect().keepsRepeatedGroupingSets()
                            ? sets(select, groupBy)
                            : sets(select, groupBy).stream().distinct().toList(),
                    typing.slot("grouping_id", HiveType.BIGINT),
                    typing.dialect().totalsNoRowsUnderGroupingSets()));
        }
    }

    /** Keys with one value may still be in different sets, so there each has a slot of its own. */
    private Slot hold(Term key, boolean mayShare) {
        if (mayShare) {
            return typing.held(key, "key", definitions);
        }
        Slot slot = typing.slot("key", key.type());
        definitions.put(slot, key);
        return slot;
    }

    private Expression meant(Expression key, Select select) {
        if (typing.bindings()
                        .reference(key.withoutParentheses())
                        .filter(alias -> alias.reach() == Reference.Reach.RESULT)
                        .map(alias -> alias.column().origin())
                        .orElse(null)
                instanceof Origin.Computed item) {
            return item.expression();
        }
        return GroupByPositions.resolve(key, select, typing.settings()).orElseThrow(() -> Ordering.noColumnAt(key));
    }

    private List<Set<Slot>> sets(Select select, Select.GroupBy groupBy) {
        List<Slot> all = List.copyOf(keys.values());
        int most = groupBy.kind() == Select.GroupBy.Kind.CUBE ? MOST_KEYS_IN_CUBE : MOST_KEYS_IN_SETS;
        if (all.size() > most) {
            throw new Refusal(groupBy.span(), "this kind of GROUP BY is supported with at most " + most + " keys");
        }
        return switch (groupBy.kind()) {
            case ROLLUP ->
                IntStream.rangeClosed(0, all.size())
                        .mapToObj(dropped -> Set.copyOf(all.subList(0, all.size() - dropped)))
                        .toList();
            case CUBE ->
                IntStream.range(0, 1 << all.size())
                        .mapToObj(bits -> all.stream()
                                .filter(key -> (bits >> all.indexOf(key) & 1) == 0)
                                .collect(toSet()))
                        .toList();
            case GROUPING_SETS, PLAIN ->
                groupBy.sets().stream()
                        .map(set -> set.stream()
                                .map(key -> required(typing.dialect().groupsByPosition() ? meant(key, select) : key))
                                .collect(toSet()))
                        .toList();
        };
    }

    private Slot required(Expression expression) {
        return key(expression).orElseThrow(() -> new Refusal(expression.span(), "this is not a key of GROUP BY"));
    }
}
