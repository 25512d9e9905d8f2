package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.function.Consumer;

/** Parses a shell script as a shell does, a command at a time, so that a long one is never in memory as a whole. */
public final class ShellScript {
    /** {@code subject} is the command below a comment that has its line to itself, and else that line. */
    public record Comment(Span span, Span subject) {}

    private ShellScript() {}

    /** Hands each outermost command on, and returns the comments. Fails with an {@link UnreadableException}. */
    public static List<Comment> read(Source file, Consumer<Command> commands) {
        CommandParser parser = new CommandParser(Cursor.over(file.text()));
        parser.script(commands);
        return parser.comments().stream()
                .map(comment -> {
                    int start = comment.span().start();
                    boolean followsCode = file.indentation(start).end() < start;
                    return followsCode ? new Comment(comment.span(), file.line(start)) : comment;
                })
                .toList();
    }
}
