package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;

/** A parsed shell script. */
public record ShellScript(Command body, List<Comment> comments) {
    /** {@code subject} is the command below a comment that has its line to itself, and else that line. */
    public record Comment(Span span, Span subject) {}

    /** Fails with an {@link UnreadableException}. */
    public static ShellScript parse(Source file) {
        CommandParser parser = new CommandParser(Cursor.over(file.text()));
        Command body = parser.script();
        List<Comment> comments = parser.comments().stream()
                .map(comment -> {
                    Span line = file.line(comment.span().start());
                    boolean followsCode = !file.text(
                                    new Span(line.start(), comment.span().start()))
                            .isBlank();
                    return followsCode ? new Comment(comment.span(), line) : comment;
                })
                .toList();
        return new ShellScript(body, comments);
    }
}
