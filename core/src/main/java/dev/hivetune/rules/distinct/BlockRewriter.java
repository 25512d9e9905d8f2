package dev.hivetune.rules.distinct;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.hivetune.rules.sql.Alignment;
import dev.hivetune.rules.sql.Comments;
import dev.hivetune.rules.sql.Sql;
import dev.hivetune.rules.sql.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Edits the user's block so that it reads the passes. Its select list, GROUP BY, HAVING and ORDER BY stay where they
 * are, with each key and aggregate replaced; its FROM and WHERE move into the passes.
 */
final class BlockRewriter {
    private static final String PASS_ALIAS = "deduplicated";
    private static final String UNION_ALIAS = "measures";

    /** What the block now reads, and how it gets each of its aggregates from that. */
    private record Input(Sql query, String alias, Map<Measure, Sql> results) {}

    private final Aggregation aggregation;
    private final List<Pass> passes;
    private final Source source;
    private final Select select;
    private final Style style;
    private final ColumnNames names;
    private final KeyRewriter keys;

    BlockRewriter(Aggregation aggregation, List<Pass> passes) {
        this.aggregation = aggregation;
        this.passes = passes;
        this.source = aggregation.source();
        this.select = aggregation.select();
        this.style =
                Style.of(source, select, aggregation.distinctMeasures().get(0).call());
        this.names = new ColumnNames(aggregation);
        this.keys = new KeyRewriter(aggregation, style, names);
    }

    Edits edits() {
        List<Span> moved = movedSpans();
        Sql userClauses =
                Sql.stack(moved.stream().map(span -> Sql.copy(source, span)).toList());
        Input input = passes.size() == 1 ? single(userClauses) : union(userClauses);

        List<Edit> edits = new ArrayList<>(measureEdits(input.results()));
        edits.addAll(keys.edits());
        edits.addAll(Alignment.after(edits, source, select.projection().span()));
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
        PassWriter.Written pass = new PassWriter(aggregation, passes.get(0), style, names).write(userClauses);
        return new Input(pass.query(), keys.tableAlias().orElse(PASS_ALIAS), pass.results());
    }

    /** Each branch has one row a group, with its own measures and NULL for the others, which max() then skips. */
    private Input union(Sql userClauses) {
        List<PassWriter.Written> written = passes.stream()
                .map(pass -> new PassWriter(aggregation, pass, style, names).write(userClauses))
                .toList();
        List<Sql> branches = new ArrayList<>();
        for (PassWriter.Written pass : written) {
            if (!branches.isEmpty()) {
                branches.add(style.sql("union all"));
            }
            branches.add(branch(pass));
        }
        Map<Measure, Sql> results = aggregation.measures().stream()
                .collect(toMap(measure -> measure, measure -> style.sql("max(?)", names.resultOf(measure))));
        return new Input(Sql.stack(branches), keys.tableAlias().orElse(UNION_ALIAS), results);
    }

    private Sql branch(PassWriter.Written pass) {
        List<Sql> groupKeys = aggregation.keys().stream().map(names::of).toList();
        List<Sql> items = new ArrayList<>(groupKeys);
        for (Measure measure : aggregation.measures()) {
            items.add(style.aliased(pass.results().getOrDefault(measure, style.sql("null")), names.resultOf(measure)));
        }
        List<Sql> clauses = new ArrayList<>(
                List.of(style.sql("select ?", style.list(items)), style.from(pass.query(), PASS_ALIAS)));
        if (!groupKeys.isEmpty()) {
            clauses.add(style.sql("group by ?", style.list(groupKeys)));
        }
        return Sql.stack(clauses);
    }

    private List<Edit> measureEdits(Map<Measure, Sql> results) {
        Map<Term, Sql> byTerm = results.entrySet().stream()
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
        boolean afterComment =
                source.text().substring(source.line(start).start(), start).contains("--");
        return new Edit(new Span(afterComment ? span.start() : start, span.end()), "");
    }
}
