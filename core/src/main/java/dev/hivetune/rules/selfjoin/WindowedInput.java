package dev.hivetune.rules.selfjoin;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.ColumnSpelling;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the subquery in which windows do the work of a block's lookups. */
final class WindowedInput {
    private final SelfJoin site;
    private final Bindings bindings;
    private final List<NewExpression> keysAreSet;
    private final Map<NewColumn, NewExpression> columns = new LinkedHashMap<>();
    private final Map<Column, NewColumn> values = new HashMap<>();
    private final Map<Span, NewColumn> subqueries = new HashMap<>();
    private boolean hasWindow;

    private WindowedInput(SelfJoin site) {
        this.site = site;
        this.bindings = site.statement().bindings();
        this.keysAreSet = site.first().keys().stream().map(WindowedInput::isSet).toList();
    }

    static Offer of(SelfJoin site) {
        return new WindowedInput(site).offer();
    }

    private Offer offer() {
        for (Relation source : site.read()) {
            site.neededOf(source).forEach((column, use) -> handOn(source, column, use));
        }
        for (Lookup lookup : site.lookups()) {
            Map<Column, Optional<Expression>> needed = lookup.joined()
                    .map(site::neededOf)
                    .orElseGet(() -> Map.of(lookup.query().columns().known().get(0), Optional.empty()));
            for (Column column : needed.keySet()) {
                Optional<NewColumn> value =
                        Optional.ofNullable(lookup.values().get(column)).flatMap(known -> add(known, column, lookup));
                if (value.isEmpty()) {
                    return new Offer.Inapplicable("no window function can replace "
                            + (lookup.joined().isPresent() ? column.name() : "the subquery for rows with a NULL key"));
                } else if (lookup.joined().isPresent()) {
                    values.put(column, value.get());
                } else {
                    subqueries.put(lookup.span(), value.get());
                }
            }
        }
        if (!hasWindow) {
            return new Offer.Inapplicable("the query uses no value that a window function would compute");
        }
        List<NewExpression> filters =
                new ArrayList<>(site.filters().stream().map(NewExpression::kept).toList());
        if (!site.keepsNullKeys()) {
            site.first().keys().stream()
                    .filter(key -> site.filters().stream()
                            .noneMatch(filter -> Conditions.isNullRejecting(
                                    filter, part -> bindings.canonical(part).equals(bindings.canonical(key)))))
                    .map(WindowedInput::isSet)
                    .forEach(filters::add);
        }
        return Candidate.of(
                "one pass over " + site.subject() + ", with a window",
                new FusionChange.ReadThroughWindows(
                        site.block(),
                        site.read(),
                        site.joined(),
                        columns,
                        filters,
                        values,
                        subqueries,
                        site.dropped()));
    }

    private static NewExpression isSet(Expression key) {
        return NewExpression.kept(key).apply(NewExpression.NewOperator.IS_NOT_NULL);
    }

    private NewColumn handOn(Relation source, Column column, Optional<Expression> use) {
        return values.computeIfAbsent(column, first -> {
            Name name = use.flatMap(ResultColumns::ownName).orElseGet(() -> nameOf(column));
            NewColumn handed = new NewColumn(Optional.of(name), Optional.of(name), "own", "value");
            NewExpression stored = new NewExpression.StoredName(column.name());
            columns.put(
                    handed,
                    use.map(NewExpression::kept)
                            .orElse(new NewExpression.Qualified(
                                    FromClause.alias(source).orElseThrow(), stored)));
            return handed;
        });
    }

    private Optional<NewColumn> add(Lookup.Value value, Column old, Lookup lookup) {
        if (value instanceof Lookup.Window window) {
            hasWindow = true;
            return site.keepsNullKeys()
                    ? window.withoutPartner()
                            .map(absent -> put(
                                    window.column(),
                                    NewExpression.call("if", NewExpression.allOf(keysAreSet), window.value(), absent)))
                    : Optional.of(put(window.column(), window.value()));
        }
        Expression key = ((Lookup.OwnKey) value).key();
        boolean isAlwaysOwn = !site.keepsNullKeys() || lookup.keys().size() == 1;
        Optional<Column> column = bindings.column(key);
        if (isAlwaysOwn && column.isPresent()) {
            return Optional.of(
                    handOn(site.graph().ownerOf(column.get()).orElseThrow(), column.get(), Optional.of(key)));
        }
        return Optional.of(put(
                new NewColumn(Optional.empty(), Optional.of(nameOf(old)), "matched", "key"),
                NewExpression.kept(key).onlyIf(isAlwaysOwn ? List.of() : keysAreSet)));
    }

    private NewColumn put(NewColumn column, NewExpression value) {
        columns.put(column, value);
        return column;
    }

    private Name nameOf(Column column) {
        return ColumnSpelling.of(column, site.statement().bound());
    }
}
