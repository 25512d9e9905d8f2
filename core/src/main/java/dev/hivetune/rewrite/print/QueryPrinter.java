package dev.hivetune.rewrite.print;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewGrouping;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes new queries.
 *
 * @param inputs gives the text of a block's FROM and WHERE clauses, each time that a query reads them
 */
record QueryPrinter(ExpressionPrinter expressions, Bindings bindings, Function<Relation.Block, Sql> inputs) {
    Sql of(NewQuery query) {
        if (query instanceof NewQuery.Block block) {
            return block(block);
        }
        List<Sql> lines = new ArrayList<>();
        for (NewQuery.Block branch : ((NewQuery.UnionAll) query).branches()) {
            if (!lines.isEmpty()) {
                lines.add(style().sql("union all"));
            }
            lines.add(block(branch));
        }
        return Sql.stack(lines);
    }

    Sql groupBy(NewGrouping grouping) {
        Sql keys = style().sql("group by ?", style().list(expressions.each(grouping.keys())));
        return grouping.sets().isEmpty() ? keys : Sql.stack(List.of(keys, sets(grouping)));
    }

    /** Spark's {@code GROUP BY a, CUBE (b, c)}. */
    Sql groupByAndCube(List<NewExpression> keys, int fixed) {
        Sql cube = style().sql("cube (?)", style().list(expressions.each(keys.subList(fixed, keys.size()))));
        return style().sql(
                        "group by ?",
                        style().list(Stream.concat(expressions.each(keys.subList(0, fixed)).stream(), Stream.of(cube))
                                .toList()));
    }

    /** What follows the keys. */
    Sql sets(NewGrouping grouping) {
        if (grouping.keys().size() > 1
                && grouping.sets().size() == Math.pow(2, grouping.keys().size())) {
            return style().sql("with cube");
        }
        List<Sql> sets = grouping.sets().stream()
                .map(set -> style().sql("(?)", expressions.commas(set)))
                .toList();
        return style().sql("grouping sets (?)", style().filled(sets));
    }

    private Sql block(NewQuery.Block block) {
        return block(block, items(block), Optional.empty());
    }

    /** The select list comes first, so that its columns get the best names. */
    List<Sql> items(NewQuery.Block block) {
        return block.items().stream().map(this::item).toList();
    }

    /** It stands for a block of the user's, whose hints about its output it takes over. */
    Sql inPlaceOf(Relation.Block old, NewQuery.Block block, List<Sql> items) {
        return block(
                block,
                items,
                block.from() instanceof NewSource.FromOf
                        ? old.syntax().projection().hint().map(Select.Hint::text)
                        : Hints.of(old).aboutOutput());
    }

    private static Optional<String> hintAbout(NewSource source) {
        if (source instanceof NewSource.InputOf input) {
            return Hints.of(input.block()).aboutInput();
        }
        return source instanceof NewSource.FromOf from ? Hints.of(from.block()).aboutInput() : Optional.empty();
    }

    private Sql block(NewQuery.Block block, List<Sql> items, Optional<String> ownHint) {
        Sql hint = Sql.of(ownHint.or(() -> hintAbout(block.from()))
                .map(text -> text + " ")
                .orElse(""));
        List<Sql> lines = new ArrayList<>();
        block.comment()
                .ifPresent(comment -> lines.add(Sql.join(
                        " ",
                        Stream.of(
                                        Stream.of(Sql.of("--")),
                                        comment.subject().map(expressions::of).stream(),
                                        Stream.of(Sql.of(comment.text())))
                                .flatMap(Function.identity())
                                .toList())));
        lines.add(style().sql("select ??", hint, style().list(items)));
        lines.add(from(block.from()));
        if (!block.where().isEmpty()) {
            lines.add(expressions.where(block.where()));
        }
        if (!block.grouping().keys().isEmpty()) {
            lines.add(groupBy(block.grouping()));
        }
        block.grouping().having().ifPresent(condition -> lines.add(style().sql("having ?", expressions.of(condition))));
        return Sql.stack(lines);
    }

    private Sql item(NewQuery.Item item) {
        Sql value = expressions.of(item.value());
        return item.column()
                .filter(column -> !isNamedAlready(item.value(), column))
                .map(column -> style().aliased(value, expressions.of(column)))
                .orElse(value);
    }

    private boolean isNamedAlready(NewExpression value, NewColumn column) {
        Optional<Name> name = Optional.empty();
        if (value instanceof NewExpression.Kept kept
                && bindings.column(kept.syntax()).isPresent()) {
            name = ResultColumns.ownName(kept.syntax());
        } else if (value instanceof NewExpression.Qualified qualified
                && qualified.column() instanceof NewExpression.StoredName stored) {
            name = Optional.of(Name.unwritten(stored.name()));
        }
        return name.filter(own -> expressions.names().spells(column, own)).isPresent();
    }

    private Sql from(NewSource source) {
        if (source instanceof NewSource.InputOf input) {
            return inputs.apply(input.block());
        } else if (source instanceof NewSource.Kept kept) {
            return style().sql("from ?", Sql.copy(expressions.source(), kept.span()));

        } else if (source instanceof NewSource.FromOf from) {
            return Sql.copy(
                    expressions.source(),
                    from.block().syntax().from().orElseThrow().span());
        } else if (source instanceof NewSource.Subquery subquery) {
            return style().from(of(subquery.query()), subquery.alias());
        }
        NewSource.Exploded exploded = (NewSource.Exploded) source;
        return Sql.stack(List.of(
                from(exploded.input()),
                style().sql(
                                "lateral view explode(?) ? as ?",
                                expressions.of(exploded.array()),
                                Sql.of(Names.absentFrom(expressions.source(), exploded.alias())),
                                expressions.of(exploded.element()))));
    }

    private Style style() {
        return expressions.style();
    }
}
