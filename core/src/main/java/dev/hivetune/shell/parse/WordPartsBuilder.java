package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects the parts of a word, and joins the characters that stand side by side as they are written. */
final class WordPartsBuilder {
    private final List<WordPart> parts = new ArrayList<>();

    private final Cursor cursor;
    private int runStart;
    private int runEnd;
    private ShellQuoting runQuoting = ShellQuoting.NONE;

    WordPartsBuilder(Cursor cursor) {
        this.cursor = cursor;
    }

    void add(char character, Span span, ShellQuoting quoting) {
        if (span.end() - span.start() > 1) {
            add(new WordPart.Literal(
                    span.start(), span.end(), quoting, String.valueOf(character).intern(), false));
            return;
        }
        if (quoting != runQuoting || span.start() != runEnd) {
            endRun();
            runStart = span.start();
            runQuoting = quoting;
        }
        runEnd = span.end();
    }

    void add(WordPart part) {
        endRun();
        cursor.countPart();
        parts.add(part);
    }

    List<WordPart> toList() {
        endRun();
        return List.copyOf(parts);
    }

    List<WordPart.Expansion> expansions() {
        return parts.stream()
                .flatMap(part -> part instanceof WordPart.Expansion expansion ? Stream.of(expansion) : Stream.empty())
                .toList();
    }

    private void endRun() {
        if (runEnd > runStart) {
            parts.add(new WordPart.Literal(runStart, runEnd, runQuoting, cursor.file(), true));
            cursor.countPart();
            runStart = runEnd;
        }
    }
}
