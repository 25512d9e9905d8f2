package dev.hivetune.rewrite.print;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a {@link FusionChange.MergeOperands}, while the union's results keep their names and their labels. */
record MergedOperandEdits(FusionEdits common, FusionChange.MergeOperands change) {
    List<Edit> edits() {
        Relation.Block first = change.operands().get(0);
        Relation.SetOperation union = change.union();
        List<Span> operands = Stream.concat(
                        Stream.of(union.syntax().first()),
                        union.syntax().steps().stream().map(Query.SetOperation.Step::operand))
                .map(Query::span)
                .toList();
        List<Edit> edits = new ArrayList<>();
        for (int i = 1; i < operands.size(); i++) {
            Relation.Result operand = union.operands().get(i);
            if (change.operands().stream().skip(1).anyMatch(merged -> merged == operand)) {
                edits.add(common.deletion(
                        new Span(operands.get(i - 1).end(), operands.get(i).end())));
            }
        }
        boolean isWhole = change.operands().size() == operands.size();
        Sql query = common.queries().inPlaceOf(first, change.query(), items());
        return common.withComments(
                edits,
                isWhole ? keepingLabels(query) : query,
                commented -> common.inPlaceOf(
                        isWhole ? operands.get(0) : first.syntax().span(), commented));
    }

    private List<Sql> items() {
        List<Select.Item> old = change.operands().get(0).syntax().items();
        List<Sql> values = common.queries().items(change.query());
        return IntStream.range(0, old.size())
                .mapToObj(position -> named(values.get(position), old.get(position), position))
                .toList();
    }

    private Sql named(Sql value, Select.Item old, int position) {
        Style style = common.text().style();
        Optional<Name> name = old.alias().or(() -> ResultColumns.ownName(old.expression()));
        if (name.isPresent()) {
            return style.aliased(value, common.text().names().spelling(name.get()));
        }
        boolean namesUnion =
                change.union().operands().get(0) == change.operands().get(0);
        boolean isColumn = change.query().items().get(position).value() instanceof NewColumn;
        if (common.dialect().numbersUnnamedColumns()) {
            if (namesUnion && isColumn && common.showsNumberedNames()) {
                throw common.needsAlias(old.expression());
            }
        } else if (namesUnion && !value.equals(Sql.copy(common.statement().source(), old.span()))) {
            SparkLabels labels = new SparkLabels(common.statement());
            if (labels.isSeen(old)) {
                return style.aliased(value, Sql.of(Name.quoted(labels.labelOf(old.expression()))));
            }
        }
        // Two results of one name would not compile.
        return isColumn ? style.aliased(value, Sql.of(common.freshAlias("column_" + (position + 1)))) : value;
    }

    /**
     * Hive numbers a statement's set operations, and may label the columns of the outermost with its number, as {@code _u1.id}. The
     * versions differ in that, so only a union is sure to keep a union's labels.
     */
    private Sql keepingLabels(Sql query) {
        BoundStatement statement = common.statement();
        Relation.Result top = statement.results().get(0);
        if (top instanceof Relation.Block || !common.showsTablesOf(top)) {
            return query;
        }
        RoughTypes types = new RoughTypes(statement);
        if (top.columns().known().stream().anyMatch(column -> types.of(column).is(RoughType.Family.COMPLEX))) {
            throw new Unprintable(
                    "only a union keeps the labels of its columns, and Hive unites no NULL with an array, a map or a struct");
        }
        Style style = common.text().style();
        Sql nulls = Sql.join(", ", Collections.nCopies(change.query().items().size(), style.word("null")));
        return Sql.stack(List.of(
                query,
                style.sql("union all"),
                Sql.of("-- No rows. This only keeps the labels that Hive gives the columns of a union."),
                style.sql("select ? from (select 1) ? where false", nulls, Sql.of("no_rows"))));
    }
}
