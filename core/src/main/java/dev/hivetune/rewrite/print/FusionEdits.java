package dev.hivetune.rewrite.print;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.plan.shape.CommonTables;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints a {@link FusionChange}. It holds what the printers of the several kinds share. */
final class FusionEdits {
    private final BoundStatement statement;
    private final Source source;
    private final Set<String> words;
    private final ExpressionPrinter text;
    private final QueryPrinter queries;

    private FusionEdits(BoundStatement statement, Relation.Block model) {
        this.statement = statement;
        this.source = statement.source();
        Set<String> used = Lexeme.stream(source, statement.syntax().span())
                .map(lexeme -> source.text(lexeme.span()).replace("`", "").toLowerCase(Locale.ROOT))
                .collect(toSet());
        this.words = used;
        this.text = new ExpressionPrinter(
                source,
                Style.of(source, model),
                new ColumnNames(
                        source,
                        (name, column) -> used.contains(name)
                                && column.own()
                                        .map(Name::key)
                                        .filter(name::equals)
                                        .isEmpty()));
        this.queries = new QueryPrinter(text, statement.bindings(), block -> {
            throw new IllegalArgumentException("a fused query has filters of its own");
        });
    }

    static List<Edit> of(BoundStatement statement, FusionChange change) {
        if (change instanceof FusionChange.MergeSources merge) {
            return new MergedSourceEdits(
                            new FusionEdits(statement, (Relation.Block)
                                    merge.sources().get(0).query()),
                            merge)
                    .edits();
        } else if (change instanceof FusionChange.MergeOperands merge) {
            return new MergedOperandEdits(
                            new FusionEdits(statement, merge.operands().get(0)), merge)
                    .edits();
        } else if (change instanceof FusionChange.ReadThroughWindows windows) {
            return new WindowEdits(new FusionEdits(statement, windows.block()), windows).edits();
        }
        FusionChange.JoinOneRow join = (FusionChange.JoinOneRow) change;
        return new OneRowJoinEdits(new FusionEdits(statement, join.block()), join).edits();
    }

    BoundStatement statement() {
        return statement;
    }

    ExpressionPrinter text() {
        return text;
    }

    QueryPrinter queries() {
        return queries;
    }

    Dialect dialect() {
        return statement.settings().target().dialect();
    }

    String freshAlias(String stem) {
        return Names.fresh(stem, words::contains);
    }

    /** Whether a client gets these results, under labels that hold their table's name. */
    boolean showsTablesOf(Relation.Result result) {
        Relation.Result top = statement.results().get(0);
        while (top instanceof Relation.Arranged arranged && !(result instanceof Relation.Arranged)) {
            top = arranged.input();
        }
        return dialect().labelsColumnsWithTheirTable()
                && statement.syntax() instanceof Statement.QueryStatement
                && top == result
                && statement.settings().isOn(HiveSetting.UNIQUE_COLUMN_NAMES);
    }

    /** An INSERT matches its columns by position. */
    boolean namesAreUnused(Relation.Result result) {
        return statement.fillsTablesByPosition()
                && statement.results().stream().anyMatch(top -> top == result)
                && (result instanceof Relation.Block block
                                ? block.syntax().laterExpressions()
                                : result.arrangement().keys())
                        .isEmpty();
    }

    /** Whether anything can show a name that Hive makes up, such as {@code _c2}. */
    boolean showsNumberedNames() {
        return dialect().numbersUnnamedColumns()
                && (!statement.fillsTablesByPosition() || words.stream().anyMatch(word -> word.matches("_c\\d+")));
    }

    /** Hive ignores an alias like {@code _c2} on a column. */
    Unprintable needsAlias(Expression item) {
        return new Unprintable(
                "Hive's name for " + Excerpt.of(source, item.span()) + " would change; give it an alias");
    }

    /** It may name a table or a column that changes. */
    void requireNoBarePlaceholder(Relation.Block block) {
        Unprintable.refuseBarePlaceholder(
                source,
                Stream.concat(
                        block.expressions().stream(),
                        FromClause.parts(block).stream().flatMap(part -> part.expressions().stream())),
                "including a name that the rewrite would change");
    }

    /** Nothing that the printer cannot edit may depend on the names or the columns of the sources that change. */
    void requireReplaceable(Relation.Block block, List<? extends Relation> sources) {
        requireNoBarePlaceholder(block);
        Select select = block.syntax();
        if (Stars.inCalls(select) || select.projection().transform().isPresent() || Hints.nameAnyOf(select, sources)) {
            throw new Unprintable(
                    "a hint, a TRANSFORM or a * in a function call depends on the tables and subqueries that would be merged");
        }
    }

    /** A join's keywords, its right side and its condition. */
    static Span addedBy(Relation.Join join) {
        return new Span(join.syntax().left().span().end(), join.syntax().span().end());
    }

    /** The other edits, and one that writes a query. The comments that they would all drop go above that query. */
    List<Edit> withComments(List<Edit> others, Sql query, Function<Sql, Edit> placing) {
        List<Edit> edits = new ArrayList<>(others);
        edits.add(placing.apply(query));
        edits.sort(Comparator.comparingInt(edit -> edit.span().start()));
        List<Sql> lines = new ArrayList<>(
                Comments.droppedBy(source, edits).stream().distinct().toList());
        lines.add(query);
        return Stream.concat(others.stream(), Stream.of(placing.apply(Sql.stack(lines))))
                .toList();
    }

    /** A query in parentheses, laid out as the one whose place it takes. */
    Edit inPlaceOf(Span old, Sql query) {
        return text.style().replace(source, old, query);
    }

    /** Parentheses that open outside a span and close inside it must stay. */
    Edit deletion(Span span) {
        int depth = 0;
        for (Lexeme lexeme : Lexeme.in(source, span)) {
            String token = source.text(lexeme.span());
            depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
            if (depth < 0) {
                break;
            }
        }
        if (depth != 0) {
            throw new Unprintable("the text that the rewrite would remove shares parentheses with text that stays");
        }
        return new Edit(span, "");
    }

    List<Edit> withoutCtesOf(List<Relation.Nested> readers) {
        CommonTables tables = CommonTables.of(statement);
        return CteRemoval.without(
                statement,
                readers.stream()
                        .flatMap(reader -> tables.readBy(reader).stream())
                        .toList());
    }
}
