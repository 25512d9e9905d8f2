package dev.hivetune.shell;

import dev.hivetune.shell.flow.Passage;
import dev.hivetune.shell.parse.ShellQuoting;
import dev.hivetune.shell.parse.WordPart;
import dev.hivetune.syntax.Span;
import java.util.Optional;

/** One piece of a word, and where its text stands in a script. {@code range} is where its whole passage does. */
record PlacedPiece(Span span, Passage.Piece piece, Passage passage, Span range) {
    ShellQuoting quoting() {
        return piece.part().quoting();
    }

    Optional<WordPart.Expansion> expansion() {
        return piece.part() instanceof WordPart.Expansion expansion ? Optional.of(expansion) : Optional.empty();
    }

    /** Where the part of a span that lies in the slot is written. */
    Span inFile(Span part) {
        return piece.part() instanceof WordPart.Literal literal && literal.isVerbatim()
                ? new Span(
                        offsetInFile(Math.max(span.start(), part.start())),
                        offsetInFile(Math.max(span.start(), part.end())))
                : piece.part().span();
    }

    /** For an offset in the slot or at its end. All of a placeholder is where its expansion starts. */
    int offsetInFile(int offset) {
        Span written = piece.part().span();
        if (offset >= span.end()) {
            return written.end();
        }
        return piece.part() instanceof WordPart.Literal literal && literal.isVerbatim()
                ? written.start() + offset - span.start()
                : written.start();
    }
}
