package dev.hivetune.plan.typed;

import dev.hivetune.catalog.Functions;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Types one SELECT. Its clauses are typed first, which collects their aggregates and windows; then the steps are stacked. */
final class BlockTyper {
    private final Typing typing;
    private final Optional<ExpressionTyper> outer;
    private final Select select;
    private final List<Column> columns;
    private final Optional<Relation> from;

    BlockTyper(Typing typing, Optional<ExpressionTyper> outer, Relation.Block block) {
        this.typing = typing;
        this.outer = outer;
        this.select = block.syntax();
        this.columns = block.columns().known();
        this.from = block.from();
    }

    QueryOutput type(boolean outermost) {
        if (select.projection().transform().isPresent()) {
            throw new Refusal(select.projection().span(), "TRANSFORM is not supported");
        }
        Step step = new FromTyper(typing).type(from);
        requireKnownStars();
        ExpressionTyper rows = ExpressionTyper.ofRows(typing, outer);
        step = filtered(step, select.where().map(where -> rows.condition(where.expression())));
        Optional<Grouping> grouping = isGrouped() ? Optional.of(Grouping.of(typing, select, rows)) : Optional.empty();
        Windowing windowing = new Windowing(typing, select.windows());
        ExpressionTyper groups = rows.after(grouping, Optional.empty());
        ExpressionTyper results = rows.after(grouping, Optional.of(windowing));

        Optional<Step.Generate> generator = tableFunction()
                .map(call -> new FromTyper(typing)
                        .generate(new Step.OneRow(), results.tableFunction(call), false, columns, call.span()));
        List<? extends Term> items = generator.isPresent() ? generator.get().fields() : items(results);
        Optional<Term> having = select.having().map(clause -> groups.condition(clause.expression()));
        Optional<Term> qualify = select.qualify().map(clause -> results.condition(clause.expression()));
        Ordering ordering = new Ordering(typing, select.arrangement(), outermost);
        List<OrderKey> keys = ordering.keys(results, items);

        step = filtered(grouping.isPresent() ? grouping.get().applied(step) : step, having);
        step = filtered(windowing.applied(step), qualify);
        if (generator.isPresent()) {
            step = new Step.Generate(
                    step, generator.get().rows(), false, generator.get().fields());
        }
        return projected(step, items, ordering, keys);
    }

    private QueryOutput projected(Step input, List<? extends Term> items, Ordering ordering, List<OrderKey> keys) {
        Map<Slot, Term> definitions = new LinkedHashMap<>();
        List<Slot> slots = IntStream.range(0, items.size())
                .mapToObj(i -> typing.held(items.get(i), columns.get(i).name(), definitions))
                .toList();
        Step step = Typing.extended(input, definitions);
        List<OrderKey> overSlots = keys.stream()
                .map(key -> key.with(reusing(definitions, key.term())))
                .toList();
        if (select.projection().distinct()) {
            if (!overSlots.stream().flatMap(key -> key.term().slots()).allMatch(slots::contains)) {
                throw new Refusal(
                        select.arrangement().keys().get(0).span(),
                        "with DISTINCT, only selected columns can order the rows");
            }
            step = new Step.Aggregate(step, slots.stream().distinct().toList(), Optional.empty(), Map.of());
        }
        return new QueryOutput(ordering.applied(step, overSlots), slots);
    }

    /** Two calls of {@code rand} are equal terms, so such an item is reused only where its alias was written. */
    private static Term reusing(Map<Slot, Term> definitions, Term term) {
        if (term instanceof Term.Constant) {
            return term;
        }
        Set<Term> itself = Collections.newSetFromMap(new IdentityHashMap<>());
        itself.add(term);
        return definitions.entrySet().stream()
                .filter(item -> term.isRepeatable() ? item.getValue().equals(term) : itself.contains(item.getValue()))
                .<Term>map(Map.Entry::getKey)
                .findFirst()
                .orElseGet(() -> term.map(operand -> reusing(definitions, operand)));
    }

    private List<Term> items(ExpressionTyper typer) {
        Span span = select.projection().span();
        defineAliases(typer);
        List<Term> items = new ArrayList<>();
        for (Column column : columns) {
            if (column.origin() instanceof Origin.Computed computed) {
                items.add(typer.item(computed.expression()));
                if (typing.dialect().hasLateralAliases()) {
                    typing.define(List.of(column), List.of(items.get(items.size() - 1)));
                }
            } else if (column.origin() instanceof Origin.Passed passed) {
                items.add(typer.column(passed.from().get(0), span));
            } else {
                throw new Refusal(span, "only a built-in table function can have several aliases");
            }
        }
        typing.define(columns, items);
        return items;
    }

    /** Those that the select list or a window uses, which may come before the item that gives them. */
    private void defineAliases(ExpressionTyper typer) {
        if (select.having().isEmpty() || typing.dialect().hasLateralAliases()) {
            return;
        }
        Stream.concat(
                        select.items().stream().map(Select.Item::expression),
                        select.windows().stream().flatMap(named -> named.window().expressions().stream()))
                .flatMap(Expression::descendants)
                .flatMap(part -> typing.bindings().reference(part).stream())
                .map(Reference::column)
                .filter(columns::contains)
                .forEach(column -> {
                    if (column.origin() instanceof Origin.Computed computed) {
                        typing.define(List.of(column), List.of(typer.item(computed.expression())));
                    }
                });
    }

    private Optional<Expression.Call> tableFunction() {
        for (Select.Item item : select.items()) {
            if (item.expression() instanceof Expression.Call call
                    && typing.catalog().functions().kindOf(call) == Functions.Kind.TABLE) {
                if (select.items().size() > 1) {
                    throw new Refusal(
                            call.span(), call.name() + " must be the only item of its select list: use LATERAL VIEW");
                }
                return Optional.of(call);
            }
        }
        return Optional.empty();
    }

    private void requireKnownStars() {
        for (Select.Item item : select.items()) {
            if (item.expression() instanceof Expression.Star star
                    && typing.bindings().expansion(star).isEmpty()) {
                throw new Refusal(
                        star.span(),
                        star.table()
                                .map(table -> "there is no table " + table.key())
                                .orElse("* needs a FROM clause"));
            }
            if (item.expression() instanceof Expression.Placeholder placeholder) {
                throw ExpressionTyper.withoutValue(placeholder);
            }
        }
    }

    private boolean isGrouped() {
        return select.groupBy().isPresent()
                || select.having().isPresent()
                || select.resultExpressions().stream()
                        .flatMap(Expression::descendants)
                        .anyMatch(part ->
                                Aggregates.isOverGroup(part, typing.catalog().functions()));
    }

    private static Step filtered(Step input, Optional<Term> condition) {
        return condition.isPresent() ? new Step.Filter(input, condition.get()) : input;
    }
}
