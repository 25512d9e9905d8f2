package dev.hivetune.verify.script;

import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.regex.Pattern;

/** A script that is split but not parsed. Two long ones would not fit in memory as trees. */
public record Statements(Source source, List<Span> spans) {
    private static final Pattern OF_THE_SESSION = Pattern.compile("(?i)(set|reset|use)\\b");
    private static final Pattern DEFINITION = Pattern.compile("(?i)(create|alter|drop)\\b");

    public static Statements of(Source source) {
        return new Statements(source, ScriptParser.split(source));
    }

    public int size() {
        return spans.size();
    }

    /** Of the text from the first statement to the last. */
    public int length() {
        return span().end() - span().start();
    }

    public Position start() {
        return source.position(span().start());
    }

    /** Their places are still those in the file. */
    public Script parse() {
        int start = span().start();
        return ScriptParser.parse(source.embed(source.text(span()), offset -> start + offset));
    }

    Statements slice(int from, int to) {
        return new Statements(source, spans.subList(from, to));
    }

    String text(int index) {
        return source.text(spans.get(index));
    }

    Statement statement(int index) {
        return slice(index, index + 1).parse().statements().get(0);
    }

    /** Whether it is a SET, RESET or USE. */
    public boolean changesSession(int index) {
        return startsWith(OF_THE_SESSION, index);
    }

    boolean isDefinition(int index) {
        return startsWith(DEFINITION, index);
    }

    private boolean startsWith(Pattern word, int index) {
        Span span = spans.get(index);
        return word.matcher(source.text()).region(span.start(), span.end()).lookingAt();
    }

    private Span span() {
        return spans.isEmpty() ? Span.at(0) : spans.get(0).through(spans.get(size() - 1));
    }
}
