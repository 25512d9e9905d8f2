package dev.hivetune.rules.distinct;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.hivetune.plan.ResultColumns;
import dev.hivetune.rules.sql.Comments;
import dev.hivetune.rules.sql.Names;
import dev.hivetune.rules.sql.Sql;
import dev.hivetune.rules.sql.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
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

    BlockRewriter(Aggregation aggregation, List<Pass> passes) {
        this.aggregation = aggregation;
        this.passes = passes;
        this.source = aggregation.source();
        this.select = aggregation.select();
        this.style =
                Style.of(source, select, aggregation.distinctMeasures().get(0).call());
        this.names = new ColumnNames(aggregation);
    }

    Edits edits() {
        List<Span> moved = movedSpans();
        Sql userClauses =
                Sql.stack(moved.stream().map(span -> Sql.copy(source, span)).toList());
        Input input = passes.size() == 1 ? single(userClauses) : union(userClauses);

        List<Edit> edits = new ArrayList<>(useEdits(input.results()));
        edits.addAll(groupByEdits());
        select.projection().hint().ifPresent(hint -> edits.add(deletion(hint.span())));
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
        return new Input(pass.query(), PASS_ALIAS, pass.results());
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
        return new Input(Sql.stack(branches), UNION_ALIAS, results);
    }

    private Sql branch(PassWriter.Written pass) {
        List<Sql> keys = aggregation.keys().stream().map(names::of).toList();
        List<Sql> items = new ArrayList<>(keys);
        for (Measure measure : aggregation.measures()) {
            items.add(style.aliased(pass.results().getOrDefault(measure, style.sql("null")), names.resultOf(measure)));
        }
        List<Sql> clauses = new ArrayList<>(
                List.of(style.sql("select ?", style.list(items)), style.from(pass.query(), PASS_ALIAS)));
        if (!keys.isEmpty()) {
            clauses.add(style.sql("group by ?", style.list(keys)));
        }
        return Sql.stack(clauses);
    }

    private List<Edit> useEdits(Map<Measure, Sql> results) {
        Map<Term, Sql> replacements = new HashMap<>();
        aggregation.keys().forEach(key -> replacements.put(key, names.of(key)));
        results.forEach((measure, result) -> replacements.put(measure.term(), result));
        List<Edit> edits = new ArrayList<>();
        for (Term use : aggregation.uses()) {
            Sql replacement = requireNonNull(replacements.get(use));
            int position = select.items().stream()
                    .map(item -> item.expression().withoutParentheses().span())
                    .toList()
                    .indexOf(use.syntax().span());
            boolean isWholeKeyItem = position >= 0 && aggregation.keys().contains(use);
            edits.add(
                    isWholeKeyItem
                            ? keyItem(position, replacement)
                            : style.replace(source, use.syntax().span(), replacement));
        }
        return edits;
    }

    /** A select item that becomes a bare column must still have its old name. */
    private Edit keyItem(int position, Sql column) {
        Select.Item item = select.items().get(position);
        Optional<Name> name = item.alias().or(() -> ResultColumns.ownName(item.expression()));
        if (name.filter(old -> Names.spells(column, old)).isPresent()) {
            return style.replace(source, item.span(), column);
        }
        if (item.alias().isPresent() || (name.isEmpty() && namesAreUnused())) {
            return style.replace(source, item.expression().span(), column);
        }
        String oldName =
                name.map(old -> source.text(old.span())).orElse("`" + ResultColumns.nameOf(item, position) + "`");
        return style.replace(source, item.span(), style.aliased(column, Sql.of(oldName)));
    }

    /** An INSERT matches its columns by position. */
    private boolean namesAreUnused() {
        return aggregation.statement().syntax() instanceof Statement.Insert insert
                && insert.branches().get(0).query().span().equals(select.span())
                && select.laterExpressions().isEmpty();
    }

    private List<Edit> groupByEdits() {
        return select.groupingKeys().stream()
                .filter(key -> Aggregation.position(key).isEmpty())
                .map(key -> style.replace(source, key.span(), names.of(aggregation.term(key))))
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
