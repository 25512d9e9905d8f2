package dev.hivetune.rewrite.print;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.shape.CommonTables;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Set;

/** Takes CTEs out of the WITH clause at the top of a statement. */
final class CteRemoval {
    private CteRemoval() {}

    static List<Edit> without(BoundStatement statement, List<Query.Cte> removed) {
        List<Query.Cte> all = CommonTables.of(statement).all();
        Set<Span> gone = removed.stream().map(Query.Cte::span).collect(toSet());
        if (!gone.isEmpty() && gone.size() == all.size()) {
            return List.of(new Edit(wholeClause(statement, all), ""));
        }
        return ListRemoval.of(all.stream().map(Query.Cte::span).toList(), gone);
    }

    /** With the white space after it. */
    private static Span wholeClause(BoundStatement statement, List<Query.Cte> all) {
        Source source = statement.source();
        List<Lexeme> before = Lexeme.stream(
                        source,
                        new Span(
                                statement.syntax().span().start(),
                                all.get(0).span().start()))
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .toList();
        int end = all.get(all.size() - 1).span().end();
        while (Character.isWhitespace(source.text().charAt(end))) {
            end++;
        }
        return new Span(before.get(before.size() - 1).span().start(), end);
    }
}
