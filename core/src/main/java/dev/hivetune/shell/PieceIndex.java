package dev.hivetune.shell;

import dev.hivetune.shell.flow.Passage;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the piece at an offset of a script. A long script has millions, so it keeps only numbers for them. */
final class PieceIndex {
    static final class Builder {
        private final StringBuilder text = new StringBuilder();
        private final List<Passage> passages = new ArrayList<>();
        private final IntStream.Builder ends = IntStream.builder();

        void add(Passage passage, Function<Passage.Piece, String> spelling) {
            passages.add(passage);
            passage.pieces()
                    .forEach(
                            piece -> ends.add(text.append(spelling.apply(piece)).length()));
        }

        String text() {
            return text.toString();
        }

        /** With a passage of one piece put before all the others. */
        PieceIndex after(Passage first, int length) {
            return new PieceIndex(
                    Stream.concat(Stream.of(first), passages.stream()).toList(),
                    IntStream.concat(IntStream.of(0, length), ends.build().map(end -> length + end))
                            .toArray());
        }
    }

    private final List<Passage> passages;

    /** Where each piece starts, and then where the last ends. */
    private final int[] starts;

    /** The number of each passage's first piece, and then that of all the pieces. */
    private final int[] firstPieces;

    private PieceIndex(List<Passage> passages, int[] starts) {
        this.passages = passages;
        this.starts = starts;
        this.firstPieces = new int[passages.size() + 1];
        for (int i = 0; i < passages.size(); i++) {
            firstPieces[i + 1] = firstPieces[i] + passages.get(i).pieces().size();
        }
    }

    /** At the script's end, the last. */
    PlacedPiece at(int offset) {
        return numbered(floor(starts, offset));
    }

    /** Those that overlap a span. */
    Stream<PlacedPiece> in(Span span) {
        return IntStream.rangeClosed(floor(starts, span.start()), floor(starts, span.end() - 1))
                .mapToObj(this::numbered);
    }

    /** The run of passages around an offset that has no divider in it, and not the one that was put first. */
    Span between(Predicate<Passage> isDivider, int offset) {
        int first = floor(firstPieces, floor(starts, offset));
        int end = first + 1;
        while (first > 1 && !isDivider.test(passages.get(first - 1))) {
            first--;
        }
        while (end < passages.size() && !isDivider.test(passages.get(end))) {
            end++;
        }
        return new Span(starts[firstPieces[first]], starts[firstPieces[end]]);
    }

    private PlacedPiece numbered(int piece) {
        int index = floor(firstPieces, piece);
        Passage passage = passages.get(index);
        return new PlacedPiece(
                new Span(starts[piece], starts[piece + 1]),
                passage.pieces().get(piece - firstPieces[index]),
                passage,
                new Span(starts[firstPieces[index]], starts[firstPieces[index + 1]]));
    }

    /** The last of the intervals between {@code bounds} that starts at or before a value. Only the first may be empty. */
    private static int floor(int[] bounds, int value) {
        int found = Arrays.binarySearch(bounds, 1, bounds.length - 1, value);
        return found >= 0 ? found : -found - 2;
    }
}
