package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects the parts of a word, and joins the characters that stand side by side as they are written. */
final class Parts {
    private final List<Part> parts = new ArrayList<>();
    private final StringBuilder run = new StringBuilder();
    private final Cursor cursor;
    private int runStart;
    private Quoting runQuoting = Quoting.NONE;

    Parts(Cursor cursor) {
        this.cursor = cursor;
    }

    void add(char character, Span span, Quoting quoting) {
        if (span.end() - span.start() > 1) {
            add(new Part.Literal(span, quoting, String.valueOf(character).intern()));
            return;
        }
        if (run.isEmpty() || quoting != runQuoting || span.start() != runStart + run.length()) {
            endRun();
            runStart = span.start();
            runQuoting = quoting;
        }
        run.append(character);
    }

    void add(Part part) {
        endRun();
        cursor.countPart();
        parts.add(part);
    }

    List<Part> toList() {
        endRun();
        return List.copyOf(parts);
    }

    List<Part.Expansion> expansions() {
        return parts.stream()
                .flatMap(part -> part instanceof Part.Expansion expansion ? Stream.of(expansion) : Stream.empty())
                .toList();
    }

    private void endRun() {
        if (!run.isEmpty()) {
            parts.add(new Part.Literal(new Span(runStart, runStart + run.length()), runQuoting, run.toString()));
            cursor.countPart();
            run.setLength(0);
        }
    }
}
