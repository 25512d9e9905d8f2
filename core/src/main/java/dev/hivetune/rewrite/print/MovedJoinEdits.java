package dev.hivetune.rewrite.print;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.JoinChange.MovedJoin;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Moves joins as they are written. One that a comma makes becomes a JOIN … ON, if it passes other kinds of join. */
record MovedJoinEdits(Source source, JoinChange.MoveJoins change) {
    List<Edit> edits() {
        List<Edit> edits = new ArrayList<>();
        change.moves().forEach(this::requireMovable);
        change.moves().stream()
                .collect(groupingBy(move -> textOf(move.passed().get(0)).start(), TreeMap::new, toList()))
                .forEach((place, moves) -> edits.add(insertion(place, moves)));
        change.moves().forEach(move -> edits.add(new Edit(textOf(move.join()), "")));
        edits.addAll(new ConjunctRemoval(change.moves().stream()
                        .filter(this::getsOn)
                        .map(MovedJoin::key)
                        .map(Expression::span)
                        .collect(toSet()))
                .fromWhere(change.block().syntax()));
        return edits;
    }

    /** A comma binds less tightly than JOIN under some settings, so the two are not mixed in a new way. */
    private void requireMovable(MovedJoin move) {
        Relation.Join first = move.passed().get(0);
        if (FromClause.joins(change.block()).stream().anyMatch(this::hasParentheses)) {
            throw new Unprintable("its joins stand in parentheses");
        } else if ((getsOn(move) || !isComma(move.join()))
                && FromClause.parts(first.left()).stream()
                        .anyMatch(part -> part instanceof Relation.Join join && isComma(join))) {
            throw new Unprintable("it mixes commas with JOIN");
        } else if (mayCommentOutCode(move)) {
            throw new Unprintable(
                    "its FROM clause has comments, and the join that would move is not on lines of its own");
        }
    }

    private boolean hasParentheses(Relation.Join join) {
        FromItem.Join syntax = join.syntax();
        return syntax.span().start() != syntax.left().span().start()
                || source.text().charAt(firstTokenOf(join).start()) == ')';
    }

    private boolean getsOn(MovedJoin move) {
        return isComma(move.join()) && !move.passed().stream().allMatch(this::isComma);
    }

    private String pasted(MovedJoin move) {
        if (!getsOn(move)) {
            return source.text(textOf(move.join()));
        } else if (!Comments.in(source, textOf(move.join())).isEmpty()) {
            throw new Unprintable("a comment stands beside the table that would move");
        }
        Style style = Style.of(source, change.block());
        String margin = marginOf(move);
        return (isOnOneLine(move) ? " " : style.lineEnd() + margin)
                + style.sql(
                                "join ? on ?",
                                Sql.copy(source, move.join().syntax().right().span()),
                                Sql.copy(source, move.key().span()))
                        .render(margin, style.lineEnd());
    }

    private boolean isOnOneLine(MovedJoin move) {
        Span join = move.join().syntax().span();
        return source.line(join.start()).contains(join);
    }

    private String marginOf(MovedJoin move) {
        int next = firstTokenOf(move.passed().get(0)).start();
        return source.text(source.indentation(
                startsLine(next) ? next : move.join().syntax().right().span().start()));
    }

    private boolean startsLine(int offset) {
        return source.indentation(offset).end() == offset;
    }

    /** Where the new joins get lines of their own, so does the one after them. */
    private Edit insertion(int place, List<MovedJoin> moves) {
        String text = moves.stream().map(this::pasted).collect(joining());
        MovedJoin last = moves.get(moves.size() - 1);
        int next = firstTokenOf(last.passed().get(0)).start();
        return getsOn(last) && !isOnOneLine(last) && !startsLine(next)
                ? new Edit(new Span(place, next), text + source.lineEnd(place) + marginOf(last))
                : new Edit(Span.at(place), text);
    }

    /** With the comments above it and at the end of its line. */
    private Span textOf(Relation.Join join) {
        return new Span(
                Comments.withTrailing(source, join.syntax().left().span()).end(),
                Comments.withTrailing(source, join.syntax().span()).end());
    }

    private boolean mayCommentOutCode(MovedJoin move) {
        Span moved = textOf(move.join());
        return !Comments.in(
                                source,
                                change.block()
                                        .syntax()
                                        .from()
                                        .orElseThrow()
                                        .span()
                                        .hull(moved))
                        .isEmpty()
                && !IntStream.of(textOf(move.passed().get(0)).start(), moved.start(), moved.end())
                        .allMatch(cut ->
                                source.blanksFrom(cut).end() == source.line(cut).end());
    }

    private boolean isComma(Relation.Join join) {
        return source.text(firstTokenOf(join)).equals(",");
    }

    private Span firstTokenOf(Relation.Join join) {
        return Lexeme.stream(source, textOf(join))
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .findFirst()
                .orElseThrow()
                .span();
    }
}
