package dev.hivetune.rules.distinct.writing;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.ResultColumns;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.rules.distinct.layout.Conditional;
import dev.hivetune.rules.distinct.layout.Measure;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Names the columns of a block's new subqueries. One thing has one name at every level and in every pass. */
final class ColumnNames {
    private record Role(AggregationTerm term, String suffix) {}

    private final Aggregation aggregation;
    private final Names names;
    private final Map<Role, Sql> given = new HashMap<>();
    private final Map<List<AggregationTerm>, Name> aliasesByArguments = new HashMap<>();

    ColumnNames(Aggregation aggregation) {
        this.aggregation = aggregation;
        // In HAVING and ORDER BY, an alias of the select list would hide a column of the same name.
        List<Select.Item> hiding = aggregation.select().laterExpressions().isEmpty()
                ? List.of()
                : aggregation.select().items();
        this.names = new Names(
                aggregation.source(),
                hiding.stream()
                        .flatMap(item -> item.aliases().stream())
                        .map(Name::key)
                        .collect(toSet()));
        aggregation
                .measures()
                .forEach(measure -> aggregation
                        .aliasOf(measure.term())
                        .ifPresent(alias -> aliasesByArguments.putIfAbsent(measure.arguments(), alias)));
        aggregation.keys().forEach(key -> given.put(new Role(key, "value"), nameKey(key)));
    }

    /** A key, or an argument of an aggregate. */
    Sql of(AggregationTerm term) {
        return name(term, "value", () -> ownName(term).flatMap(names::reuse), () -> stemOf(term));
    }

    /** A second column with a grouped term's values, for an aggregate to read. */
    Sql copyOf(AggregationTerm term) {
        return name(term, "copy", Optional::empty, term::stem);
    }

    /** A key that is also a distinct argument, in the one grouping that counts it. */
    Sql distinctKey(AggregationTerm key) {
        return name(key, "once", Optional::empty, key::stem);
    }

    Sql flagOf(Conditional conditional) {
        return name(conditional.argument(), "flag", Optional::empty, () -> stemOf(conditional.argument()));
    }

    /** The column that is not NULL once for each value, or combination of values, that a distinct count counts. */
    Sql markOf(Measure measure) {
        return name(measure.term(), "mark", Optional::empty, () -> stemOf(measure));
    }

    Sql extraKey() {
        return name(
                aggregation.keys().get(0),
                "extra",
                () -> Optional.of(names.invent(Optional.empty(), "is", "spread")),
                Optional::empty);
    }

    /** A plain aggregate over part of a group. */
    Sql partOf(Measure measure) {
        return name(
                measure.term(),
                measure.function(),
                Optional::empty,
                () -> measure.arguments().stream().findFirst().flatMap(this::stemOf));
    }

    /** A finished aggregate, as a column of a UNION ALL. */
    Sql resultOf(Measure measure) {
        return name(
                measure.term(),
                "result",
                () -> aggregation.aliasOf(measure.term()).flatMap(names::reuse),
                () -> stemOf(measure));
    }

    private Sql name(
            AggregationTerm term, String suffix, Supplier<Optional<Sql>> reused, Supplier<Optional<Name>> stem) {
        String fallback = suffix.equals("count") || suffix.equals("result") ? "row" : "computed";
        return given.computeIfAbsent(
                new Role(term, suffix),
                role -> reused.get().orElseGet(() -> names.invent(stem.get(), fallback, suffix)));
    }

    private Sql nameKey(AggregationTerm key) {
        Optional<Name> name = ownName(key).or(() -> aggregation.aliasOf(key));
        boolean isOwnAlias =
                name.filter(own -> isOnlyAliasOf(own, key) && !isGiven(own)).isPresent();
        return name.flatMap(isOwnAlias ? names::claim : names::reuse)
                .orElseGet(() -> names.invent(key.stem(), "group", "key"));
    }

    private boolean isOnlyAliasOf(Name name, AggregationTerm key) {
        return aggregation.select().items().stream()
                .filter(item -> item.alias().map(Name::key).equals(Optional.of(name.key())))
                .allMatch(item -> aggregation.term(item.expression()).equals(key));
    }

    private boolean isGiven(Name name) {
        return given.values().stream().anyMatch(other -> Names.spells(other, name));
    }

    private static Optional<Name> ownName(AggregationTerm term) {
        return ResultColumns.ownName(term.syntax());
    }

    /** A column's own name; for an expression, the alias of the aggregate around it says more than its first column. */
    private Optional<Name> stemOf(AggregationTerm term) {
        return ownName(term)
                .or(() -> Optional.ofNullable(aliasesByArguments.get(List.of(term))))
                .or(term::stem);
    }

    private Optional<Name> stemOf(Measure measure) {
        return aggregation
                .aliasOf(measure.term())
                .or(() -> measure.arguments().stream().findFirst().flatMap(AggregationTerm::stem));
    }
}
