package dev.hivetune.rewrite.print;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Reference;
import dev.hivetune.rewrite.build.ColumnAlignment;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewGrouping;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a subquery in the place of a block's FROM and WHERE clauses. */
final class InputEdits {
    static final String CUSTOM_LABELS =
            "with hive.autogen.columnalias set, its columns without an alias would get other names";

    /** Clauses of so many lines stay where they stand. Indenting them would bury the change in its diff. */
    private static final int LONG = 10;

    /** Marks the place in the new text where they do. */
    private static final String IN_PLACE = "\0input\0";

    private final BoundStatement statement;
    private final QueryChange.ReplaceInput change;
    private final Source source;
    private final Select select;
    private final Style style;
    private final ExpressionPrinter text;
    private final List<Span> moved;
    private boolean staysInPlace;

    InputEdits(BoundStatement statement, QueryChange.ReplaceInput change) {
        this.statement = statement;
        this.change = change;
        this.source = statement.source();
        this.select = change.block().syntax();
        this.style = Style.of(source, change.block());
        this.text = new ExpressionPrinter(source, style, new ColumnNames(source, this::isHiddenByAlias));
        this.moved = movedSpans();
    }

    List<Edit> edits() {
        requireSeparateClauses();
        QueryPrinter queries = new QueryPrinter(text, statement.bindings(), block -> input());
        Sql query = queries.of(change.query());
        ResultEdits results = new ResultEdits(statement, change, text);
        List<Edit> edits = new ArrayList<>(results.edits());
        edits.addAll(ColumnAlignment.after(edits, source, select.projection().span()));
        groupByEdit(queries).ifPresent(edits::add);
        change.addedHaving().ifPresent(condition -> edits.addAll(havingEdits(condition)));
        hintEdit().ifPresent(edits::add);
        moved.stream().skip(1).forEach(span -> edits.add(deletion(span)));

        List<Edit> withoutComments = new ArrayList<>(edits);
        withoutComments.addAll(fromEdits(query, results.alias()));
        List<Sql> commented = new ArrayList<>(Comments.droppedBy(source, withoutComments));
        commented.add(query);
        edits.addAll(fromEdits(Sql.stack(commented), results.alias()));
        return edits;
    }

    private void requireSeparateClauses() {
        Select.From from = select.from().orElseThrow();
        if (from.shared()) {
            throw new Unprintable("it shares its FROM clause with the other branches of a multi-insert");
        }
        if (!from.span().contains(from.item().span())) {
            throw new Unprintable("its LATERAL VIEW is written apart from its FROM clause");
        }
        if (hasNumberedItem() && hasCustomLabels(statement.settings())) {
            throw new Unprintable(CUSTOM_LABELS);
        }
    }

    private boolean hasNumberedItem() {
        return change.block().hasUnnamedItem()
                && statement.settings().target().dialect().numbersUnnamedColumns();
    }

    static boolean hasCustomLabels(Settings settings) {
        return settings.isOn(HiveSetting.GENERATED_ALIAS_HAS_FUNCTION)
                || settings.isSet(HiveSetting.GENERATED_ALIAS_PREFIX);
    }

    /** In HAVING and ORDER BY, an alias of the select list hides a column of the same name, unless it is that column's. */
    private boolean isHiddenByAlias(String name, NewColumn column) {
        return (!select.laterExpressions().isEmpty()
                        || change.addedHaving().filter(column::isIn).isPresent())
                && !staysAColumnInHaving(name)
                && ResultEdits.aliasesAnotherValue(select, name, column, change.values(), statement.bindings());
    }

    private boolean staysAColumnInHaving(String name) {
        return statement.settings().target().dialect().prefersKeysInHaving()
                && select.laterExpressions()
                        .equals(select.having().stream()
                                .map(Select.Condition::expression)
                                .toList())
                && select.laterExpressions().stream()
                        .flatMap(statement.bindings()::referencesIn)
                        .noneMatch(reference -> reference.reach() == Reference.Reach.RESULT
                                && reference.column().name().equals(name));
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

    private Sql input() {
        if (!staysInPlace
                && moved.size() == 1
                && source.text(moved.get(0)).lines().count() >= LONG) {
            staysInPlace = true;
            return Sql.of(IN_PLACE);
        }
        return Sql.stack(moved.stream().map(span -> Sql.copy(source, span)).toList());
    }

    private List<Edit> fromEdits(Sql query, String alias) {
        Span old = moved.get(0);
        Edit whole = style.replaceClause(source, old, style.from(query, alias), select);
        if (!staysInPlace) {
            return List.of(whole);
        }
        int place = whole.replacement().indexOf(IN_PLACE);
        String opening = whole.replacement().substring(0, place);
        Span margin = source.indentation(old.start());
        return List.of(
                new Edit(
                        new Span(whole.span().start(), old.start()),
                        margin.end() == old.start()
                                ? opening.stripTrailing() + style.lineEnd() + source.text(margin)
                                : opening),
                new Edit(
                        new Span(old.end(), whole.span().end()),
                        whole.replacement().substring(place + IN_PLACE.length())));
    }

    private Optional<Edit> groupByEdit(QueryPrinter queries) {
        List<Expression> written = select.groupingKeys();
        if (change.dropsSets()) {
            Stream<NewExpression> keys = written.stream()
                    .map(key -> requireNonNull(
                            change.values().get(statement.bindings().canonical(key))));
            Sql clause = queries.groupBy(NewGrouping.by(
                    Stream.concat(keys, change.addedKeys().stream()).distinct().toList()));
            return Optional.of(
                    style.replace(source, select.groupBy().orElseThrow().span(), clause));
        }
        return change.addedKeys().isEmpty()
                ? Optional.empty()
                : Optional.of(style.replace(
                        source,
                        Span.at(written.get(written.size() - 1).span().end()),
                        Sql.of(", ").then(text.commas(change.addedKeys()))));
    }

    private List<Edit> havingEdits(NewExpression condition) {
        Span groupBy = select.groupBy().orElseThrow().span();
        Optional<Expression> own = select.having().map(Select.Condition::expression);
        if (own.isEmpty()) {
            boolean startsLine = source.indentation(groupBy.start()).end() == groupBy.start();
            String gap = startsLine ? style.lineEnd() + source.text(source.indentation(groupBy.start())) : " ";
            return List.of(new Edit(
                    Span.at(groupBy.end()),
                    gap + style.sql("having ?", text.of(condition)).render("", style.lineEnd())));
        }
        boolean isOr = own.get() instanceof Expression.Operation operation && operation.operator() == Operator.OR;
        return List.of(
                new Edit(Span.at(own.get().span().start()), isOr ? "(" : ""),
                style.replace(
                        source,
                        Span.at(own.get().span().end()),
                        style.sql(isOr ? ") and ?" : " and ?", text.asOperandOfAnd(condition))));
    }

    /** Hive counts a hint among the items when it makes up names like _c2, so beside those it stays here as well. */
    private Optional<Edit> hintEdit() {
        Hints hints = Hints.of(change.block());
        return select.projection()
                .hint()
                .filter(hint -> hints.aboutInput().isPresent())
                .flatMap(hint -> hints.aboutOutput()
                        .map(rest -> new Edit(hint.span(), rest))
                        .or(() -> hasNumberedItem() ? Optional.empty() : Optional.of(deletion(hint.span()))));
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
