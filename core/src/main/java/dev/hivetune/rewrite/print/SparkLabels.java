package dev.hivetune.rewrite.print;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Spark names a result without an alias after its expression's text. Where an edit changes that text and somebody can see
 * the name, the old name becomes an alias.
 */
final class SparkLabels {
    private static final Set<String> AGGREGATES = Set.of("avg", "count", "max", "min", "sum");

    /** Such a name as only Spark makes up, which a query could refer to. */
    private static final Pattern QUOTED_LABEL = Pattern.compile("`[^`]*[ (\\[.][^`]*`");

    private final BoundStatement statement;
    private final Source source;
    private final Lazy<Boolean> quotesLabel;
    private final Lazy<Set<Span>> shown;

    SparkLabels(BoundStatement statement) {
        this.statement = statement;
        this.source = statement.source();
        this.quotesLabel =
                new Lazy<>(() -> Lexeme.stream(source, statement.syntax().span())
                        .map(lexeme -> source.text(lexeme.span()))
                        .anyMatch(QUOTED_LABEL.asMatchPredicate()));
        this.shown = new Lazy<>(this::findShown);
    }

    /** The edits, and the aliases that they call for. */
    List<Edit> keptThrough(List<Edit> edits) {
        NavigableMap<Integer, Edit> renaming = new TreeMap<>();
        edits.stream()
                .filter(edit -> !source.text(edit.span()).equals(edit.replacement()))
                .forEach(edit -> renaming.put(edit.span().start(), edit));
        List<Edit> all = new ArrayList<>(edits);
        for (Relation.Block block : statement.blocks()) {
            for (Select.Item item : block.syntax().items()) {
                boolean isEdited = renaming
                        .subMap(item.span().start(), item.span().end())
                        .values()
                        .stream()
                        .anyMatch(edit -> item.span().contains(edit.span()) && !onlyDropsTable(edit, item));
                if (isEdited && isNamedByText(item) && isSeen(item)) {
                    Sql alias = Style.of(source, block).sql(" as ?", Sql.of(Name.quoted(labelOf(item.expression()))));
                    all.add(new Edit(Span.at(item.span().end()), alias.lines().get(0)));
                }
            }
        }
        return all;
    }

    /** A label has no table's name in it. */
    private boolean onlyDropsTable(Edit edit, Select.Item item) {
        return item.expression()
                .descendants()
                .filter(part -> part.span().equals(edit.span())
                        && statement.bindings().column(part).isPresent())
                .flatMap(column -> ResultColumns.ownName(column).stream())
                .anyMatch(name -> source.text(name.span()).equals(edit.replacement()));
    }

    private static boolean isNamedByText(Select.Item item) {
        return item.aliases().isEmpty()
                && !(item.expression() instanceof Expression.Star)
                && ResultColumns.ownName(item.expression()).isEmpty();
    }

    /** The cast of a column has that column's name, which any query can use. */
    boolean isSeen(Select.Item item) {
        return castColumn(item.expression()).isPresent()
                || quotesLabel.get()
                || shown.get().contains(item.expression().span());
    }

    /** The expressions that name the statement's own results. A union takes its names from its first operand. */
    private Set<Span> findShown() {
        Set<Span> found = new HashSet<>();
        for (Relation.Result result :
                statement.fillsTablesByPosition() ? List.<Relation.Result>of() : statement.results()) {
            for (Column column : result.columns().known()) {
                Origin origin = column.origin();
                while (origin instanceof Origin.Passed passed && !passed.from().isEmpty()) {
                    origin = passed.from().get(0).origin();
                }
                if (origin instanceof Origin.Computed computed) {
                    found.add(computed.expression().span());
                }
            }
        }
        return found;
    }

    String labelOf(Expression expression) {
        return castColumn(expression)
                .or(() -> aggregateLabel(expression.withoutParentheses()))
                .orElseThrow(() -> new Unprintable("Spark names a column after " + Excerpt.of(source, expression.span())
                        + ", which would change; give it an alias"));
    }

    private Optional<String> castColumn(Expression expression) {
        return expression.withoutParentheses() instanceof Expression.Cast cast
                ? ResultColumns.ownName(cast.operand()).map(Name::text)
                : Optional.empty();
    }

    private Optional<String> aggregateLabel(Expression expression) {
        if (!(expression instanceof Expression.Call call
                && AGGREGATES.contains(call.name())
                && call.children().size() == 1)) {
            return Optional.empty();
        }
        Expression argument = call.children().get(0).withoutParentheses();
        Optional<String> text = Set.of("*", "1").contains(source.text(argument.span()))
                ? Optional.of("1")
                : statement
                        .bindings()
                        .column(argument)
                        .flatMap(column -> ResultColumns.ownName(argument))
                        .map(Name::text);
        return text.filter(name -> name.matches("\\w+"))
                .map(name -> call.name() + (call.distinct() ? "(DISTINCT " : "(") + name + ")");
    }
}
