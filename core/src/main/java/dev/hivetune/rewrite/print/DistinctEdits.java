package dev.hivetune.rewrite.print;

import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Adds or removes the DISTINCT of a SELECT or a UNION. */
record DistinctEdits(Source source) {
    /** After the hint, if there is one, and on the line of SELECT. */
    Edit addDistinct(Relation.Block block) {
        Span firstItem = block.syntax().items().get(0).span();
        Select.Projection projection = block.syntax().projection();
        List<Lexeme> opening = Lexeme.in(source, new Span(projection.span().start(), firstItem.start()));
        if (opening.stream()
                        .filter(lexeme -> lexeme.kind() == Lexeme.Kind.KEYWORD)
                        .count()
                != 1) {
            throw new Unprintable("a side of the join says SELECT ALL");
        }
        int end = projection
                .hint()
                .map(Select.Hint::span)
                .orElse(opening.get(0).span())
                .end();
        Style style = Style.of(source, block);
        return style.replace(source, Span.at(end), style.sql(" distinct"));
    }

    Edit removeDistinct(Select select) {
        Span opening = new Span(
                select.projection().span().start(), select.items().get(0).span().start());
        Span word = wordIn(opening, "distinct").orElseThrow();
        Span blanks = source.blanksFrom(word.end());
        boolean endsLine = blanks.end() == source.line(word.end()).end();
        return new Edit(endsLine ? withBlanksBefore(word).through(blanks) : word.through(blanks), "");
    }

    List<Edit> toUnionAll(Query.SetOperation union) {
        List<Edit> edits = new ArrayList<>();
        Query before = union.first();
        for (Query.SetOperation.Step step : union.steps()) {
            Span gap = before.span().gapTo(step.operand().span());
            if (!step.all()) {
                Span word = wordIn(gap, "union").orElseThrow();
                String all = Style.at(source, word.start()).word("all").lines().get(0);
                edits.add(wordIn(gap, "distinct")
                        .map(distinct -> new Edit(distinct, all))
                        .orElse(new Edit(Span.at(word.end()), " " + all)));
            }
            before = step.operand();
        }
        return edits;
    }

    private Optional<Span> wordIn(Span span, String word) {
        return Lexeme.stream(source, span)
                .map(Lexeme::span)
                .filter(place -> source.text(place).equalsIgnoreCase(word))
                .findFirst();
    }

    private Span withBlanksBefore(Span span) {
        String before = source.text(source.leadIn(span.start()));
        return new Span(span.start() - (before.length() - before.stripTrailing().length()), span.end());
    }
}
