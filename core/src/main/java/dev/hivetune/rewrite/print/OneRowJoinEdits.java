package dev.hivetune.rewrite.print;

import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;

/** Prints a {@link FusionChange.JoinOneRow}. */
record OneRowJoinEdits(FusionEdits common, FusionChange.JoinOneRow change) {
    List<Edit> edits() {
        Source source = common.statement().source();
        ExpressionPrinter text = common.text();
        common.requireNoBarePlaceholder(change.block());
        Style style = text.style();
        Select select = change.block().syntax();
        Sql query = common.queries().of(change.query());
        String alias = common.freshAlias(change.alias());
        List<Edit> edits = new ArrayList<>();
        change.values()
                .forEach((span, column) -> edits.add(
                        style.replace(source, span, Sql.of(alias + ".").then(text.of(column)))));
        for (Select.Item item : select.items()) {
            if (item.aliases().isEmpty()
                    && change.values()
                            .containsKey(item.expression().withoutParentheses().span())
                    && common.showsNumberedNames()) {
                throw common.needsAlias(item.expression());
            }
        }
        Span before =
                select.from().map(Select.From::span).orElse(select.projection().span());
        Sql opening = style.sql(select.from().isPresent() ? "cross join (" : "from (");
        String margin = source.text(source.indentation(before.start()));
        return common.withComments(
                edits,
                query,
                commented -> new Edit(
                        Span.at(before.end()),
                        style.lineEnd()
                                + margin
                                + commented
                                        .inParentheses(opening, style.indent(), Sql.of(alias))
                                        .render(margin, style.lineEnd())));
    }
}
