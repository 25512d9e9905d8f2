package dev.hivetune.rules.distinct.writing;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.ResultColumns;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.rules.distinct.layout.Conditional;
import dev.hivetune.rules.distinct.layout.Pass;
import dev.hivetune.syntax.tree.Name;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a pass groups: the user's FROM and WHERE clauses, moved whole. Where the pass needs more than their plain
 * columns, a subquery computes each term once and names it.
 */
final class PassInput {
    private static final String ALIAS = "source_rows";

    private final Aggregation aggregation;
    private final Style style;
    private final ColumnNames names;
    private final List<AggregationTerm> grouped;
    private final boolean copiesGroupedTerms;

    private final boolean projects;
    private final Map<Sql, Sql> projected = new LinkedHashMap<>();

    PassInput(Aggregation aggregation, Pass pass, Style style, ColumnNames names) {
        this.aggregation = aggregation;
        this.style = style;
        this.names = names;
        this.grouped = Stream.concat(aggregation.keys().stream(), pass.terms().stream())
                .toList();
        // Hive 2 and 3 refuse an aggregate of a grouping-sets key (error 10210), but take one of its copy.
        this.copiesGroupedTerms = pass.usesGroupingSets();
        this.projects = !grouped.stream().allMatch(AggregationTerm::isColumn)
                || (copiesGroupedTerms
                        && aggregated(pass)
                                .anyMatch(term -> readsGroupedColumn(term)
                                        || aggregation.doubtAbout(term).isPresent()));
        grouped.forEach(this::grouped);
    }

    /** How the pass refers to a term that it groups by. */
    Sql grouped(AggregationTerm term) {
        return column(copy(term), () -> names.of(term));
    }

    /** How the pass refers to the argument of a plain aggregate. */
    Sql argument(AggregationTerm term) {
        if (term.isLiteral()) {
            return copy(term);
        }
        return column(
                copy(term), () -> copiesGroupedTerms && grouped.contains(term) ? names.copyOf(term) : names.of(term));
    }

    Sql flag(Conditional conditional) {
        return column(conditional.flag(aggregation.source()), () -> names.flagOf(conditional));
    }

    /** The hint that belongs with the user's FROM clause, if the pass reads that clause itself. */
    Sql hint() {
        return projects ? Sql.of("") : userHint();
    }

    /** The pass's FROM clause. Asked for last, when every column is known. */
    Sql from(Sql userClauses) {
        if (!projects) {
            return userClauses;
        }
        List<Sql> items = projected.entrySet().stream()
                .map(entry -> style.aliased(entry.getValue(), entry.getKey()))
                .toList();
        return style.from(
                Sql.stack(List.of(style.sql("select ??", userHint(), style.list(items)), userClauses)), ALIAS);
    }

    private Sql column(Sql expression, Supplier<Sql> name) {
        if (!projects) {
            return expression;
        }
        projected.putIfAbsent(name.get(), expression);
        return name.get();
    }

    private Sql userHint() {
        return aggregation
                .select()
                .projection()
                .hint()
                .map(hint -> Sql.of(hint.text() + " "))
                .orElse(Sql.of(""));
    }

    private Sql copy(AggregationTerm term) {
        return Sql.copy(aggregation.source(), term.syntax().withoutParentheses().span());
    }

    private static Stream<AggregationTerm> aggregated(Pass pass) {
        return pass.measures().stream()
                .filter(measure ->
                        !measure.isDistinct() || pass.conditionalOf(measure).isPresent())
                .flatMap(measure -> measure.arguments().stream());
    }

    /** By name, since without DDL {@code x} and {@code t.x} may be one column. */
    private boolean readsGroupedColumn(AggregationTerm term) {
        Set<String> groupedNames = grouped.stream()
                .flatMap(column -> column.stem().stream())
                .map(Name::key)
                .collect(toSet());
        return term.syntax()
                .descendants()
                .flatMap(part -> ResultColumns.ownName(part).stream())
                .map(Name::key)
                .anyMatch(groupedNames::contains);
    }
}
