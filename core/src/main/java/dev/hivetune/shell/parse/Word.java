package dev.hivetune.shell.parse;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One argument, one assigned value, or the body of a here-document.
 *
 * @param backticks how many pairs of backticks it stands in; each takes a level of backslashes
 */
public record Word(Span span, List<WordPart> parts, int backticks, Optional<HereDocument> document) {
    private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*+)(\\[[^]]*+])?+(\\+?+)=");

    /** One that is not closed runs to the end of the file. */
    public record HereDocument(String delimiter, boolean stripsTabs, boolean isClosed) {}

    /** {@code name=value}, with {@code appends} {@code name+=value}, with {@code element} {@code name[1]=value}. */
    public record Assignment(String name, boolean element, boolean appends, Word value) {}

    /** Text that the shell or a command adds at a place, such as the line end after {@code echo}. */
    public static Word implied(String text, int offset) {
        return new Word(
                Span.at(offset),
                List.of(new WordPart.Literal(offset, offset, ShellQuoting.NONE, text, false)),
                0,
                Optional.empty());
    }

    public boolean isImplied() {
        return span.start() == span.end();
    }

    /** Without its quotes, and with expansions as they are spelt. */
    public String text() {
        return parts.stream()
                .map(part -> part instanceof WordPart.Literal literal
                        ? literal.text()
                        : ((WordPart.Expansion) part).spelling())
                .collect(joining());
    }

    public Optional<Assignment> assignment() {
        if (parts.isEmpty()
                || !(parts.get(0) instanceof WordPart.Literal first)
                || first.quoting() != ShellQuoting.NONE) {
            return Optional.empty();
        }
        Matcher head = ASSIGNMENT.matcher(first.text());
        if (!head.lookingAt()) {
            return Optional.empty();
        }
        WordPart.Literal rest = first.slice(head.end(), head.regionEnd());
        List<WordPart> value = Stream.concat(
                        rest.text().isEmpty() ? Stream.empty() : Stream.of(rest),
                        parts.stream().skip(1))
                .toList();
        return Optional.of(new Assignment(
                head.group(1),
                head.group(2) != null,
                !head.group(3).isEmpty(),
                new Word(span, value, backticks, document)));
    }
}
