package dev.hivetune.rewrite.build;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the user's comments through a rewrite, and writes new ones. */
public final class Comments {
    /** A comment on the same line, or a condition that was commented out below. */
    private static final Pattern TRAILING = Pattern.compile("(?i)(?:[ \\t]*--|\\s*--[ \\t]*(?:and|or)\\b)[^\\r\\n]*");

    private Comments() {}

    /** Any text as a whole line. A line break in it must not end the comment, and some clients split at a semicolon in one. */
    public static String line(String text) {
        return "-- " + text.replaceAll("[\\p{Cc};]", "?") + "\n";
    }

    public static List<Span> in(Source source, Span span) {
        return Lexeme.in(source, span).stream()
                .filter(lexeme -> lexeme.kind() == Lexeme.Kind.COMMENT)
                .map(Lexeme::span)
                .toList();
    }

    /** A clause's span, with the comments after it that are about it. */
    public static Span withTrailing(Source source, Span clause) {
        Matcher comment = TRAILING.matcher(source.text());
        int end = clause.end();
        while (comment.region(end, source.text().length()).lookingAt()) {
            end = comment.end();
        }
        return new Span(clause.start(), end);
    }

    /** The comments that edits would delete without writing them again. */
    public static List<Sql> droppedBy(Source source, List<Edit> edits) {
        String written = edits.stream().map(Edit::replacement).collect(joining("\n"));
        return edits.stream()
                .flatMap(edit -> in(source, edit.span()).stream())
                .map(source::text)
                .filter(comment -> !written.contains(comment))
                .map(Sql::of)
                .toList();
    }
}
