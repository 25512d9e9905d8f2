package dev.hivetune.rules.distinct.writing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.hivetune.rewrite.build.ColumnAlignment;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.rules.distinct.layout.Measure;
import dev.hivetune.rules.distinct.layout.Pass;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Edits the user's block so that it reads the passes. Its select list, GROUP BY, HAVING and ORDER BY stay where they
 * are, with each key and aggregate replaced; its FROM and WHERE move into the passes.
 */
public final class BlockRewriter {
    private static final String PASS_ALIAS = "deduplicated";
    private static final String UNION_ALIAS = "measures";

    /** What the block now reads, and how it gets each of its aggregates from that. */
    private record Input(Sql query, String alias, Optional<Sql> extraKey, Map<Measure, Sql> results) {}

    private final Aggregation aggregation;
    private final List<Pass> passes;
    private final Source source;
    private final Select select;
    private final Style style;
    private final ColumnNames names;
    private final KeyRewriter keys;

    public BlockRewriter(Aggregation aggregation, List<Pass> passes) {
        this.aggregation = aggregation;
        this.passes = passes;
        this.source = aggregation.source();
        this.select = aggregation.select();
        this.style =
                Style.of(source, select, aggregation.distinctMeasures().get(0).call());
        this.names = new ColumnNames(aggregation);
        this.keys = new KeyRewriter(aggregation, style, names);
    }

    public Edits edits() {
        List<Span> moved = movedSpans();
        Sql userClauses =
                Sql.stack(moved.stream().map(span -> Sql.copy(source, span)).toList());
        Input input = passes.size() == 1 ? single(userClauses) : union(userClauses);

        List<Edit> edits = new ArrayList<>(measureEdits(input.results()));
        edits.addAll(keys.edits());
        input.extraKey().map(keys::appending).ifPresent(edits::add);
        edits.addAll(ColumnAlignment.after(edits, source, select.projection().span()));
        // Hive counts a hint among the items when it makes up names like _c2, so beside those it stays here as well.
        select.projection()
                .hint()
                .filter(hint -> !aggregation.hasUnnamedItem())
                .ifPresent(hint -> edits.add(deletion(hint.span())));
        moved.stream().skip(1).forEach(span -> edits.add(deletion(span)));

        Function<Sql, Edit> fromEdit =
                query -> style.replaceClause(source, moved.get(0), style.from(query, input.alias()), select);
        List<Sql> query = new ArrayList<>(Comments.droppedBy(
                source,
                Stream.concat(edits.stream(), Stream.of(fromEdit.apply(input.query())))
                        .toList()));
        query.add(input.query());
        edits.add(fromEdit.apply(Sql.stack(query)));
        return new Edits(edits);
    }

    /** FROM through WHERE; or the two apart, where the select list stands between them. */
    private List<Span> movedSpans() {
        Span from = select.from().orElseThrow().span();
        Optional<Span> where = select.where().map(Select.Condition::span);
        List<Span> spans = from.start() < select.projection().span().start()
                ? Stream.concat(Stream.of(from), where.stream()).toList()
                : List.of(from.through(where.orElse(from)));
        return spans.stream().map(span -> Comments.withTrailing(source, span)).toList();
    }

    private Input single(Sql userClauses) {
        PassQuery pass = new PassWriter(aggregation, passes.get(0), style, names, false).write(userClauses);
        return new Input(pass.alone(style), keys.tableAlias().orElse(PASS_ALIAS), pass.extraKey(), pass.results());
    }

    private Input union(Sql userClauses) {
        List<PassQuery> branches = new ArrayList<>();
        Map<Measure, Sql> results = new HashMap<>();
        for (Pass pass : passes) {
            PassQuery query = new PassWriter(aggregation, pass, style, names, pass.onlyCounts()).write(userClauses);
            PassQuery branch = pass.onlyCounts() ? query : finished(query, pass.measures());
            branches.add(branch);
            results.putAll(branch.results());
        }
        return new Input(
                PassQuery.union(branches, style), keys.tableAlias().orElse(UNION_ALIAS), Optional.empty(), results);
    }

    /** A branch with one row a group, whose finished measures max() then picks out. */
    private PassQuery finished(PassQuery pass, List<Measure> measures) {
        List<Sql> groupKeys = aggregation.keys().stream().map(names::of).toList();
        Map<Sql, Sql> columns = new LinkedHashMap<>();
        groupKeys.forEach(key -> columns.put(key, key));
        measures.forEach(measure ->
                columns.put(finishedName(measure), requireNonNull(pass.results().get(measure))));
        List<Sql> clauses = new ArrayList<>(List.of(style.from(pass.alone(style), PASS_ALIAS)));
        if (!groupKeys.isEmpty()) {
            clauses.add(style.sql(
                    "group by ?",
                    style.list(Stream.concat(groupKeys.stream(), pass.extraKey().stream())
                            .toList())));
        }
        Map<Measure, Sql> results = measures.stream()
                .collect(toMap(
                        measure -> measure,
                        measure -> style.sql(
                                (measure.isExtreme() ? measure.function() : "max") + "(?)", finishedName(measure))));
        return new PassQuery(style.sql("select "), columns, clauses, Optional.empty(), results);
    }

    /** Several branches may have the same minimum or maximum, finished or not, and they share its column. */
    private Sql finishedName(Measure measure) {
        return measure.isExtreme() ? names.partOf(measure) : names.resultOf(measure);
    }

    private List<Edit> measureEdits(Map<Measure, Sql> results) {
        Map<AggregationTerm, Sql> byTerm = results.entrySet().stream()
                .collect(toMap(entry -> entry.getKey().term(), Map.Entry::getValue));
        return aggregation.uses().stream()
                .filter(byTerm::containsKey)
                .map(use -> style.replace(source, use.syntax().span(), requireNonNull(byTerm.get(use))))
                .toList();
    }

    /** Deletes a span with the white space before it, unless that space ends a comment's line. */
    private Edit deletion(Span span) {
        int start = span.start();
        while (Character.isWhitespace(source.text().charAt(start - 1))) {
            start--;
        }
        boolean afterComment = source.line(start).end() < span.start()
                && source.text().substring(source.line(start).start(), start).contains("--");
        return new Edit(new Span(afterComment ? span.start() : start, span.end()), "");
    }
}
