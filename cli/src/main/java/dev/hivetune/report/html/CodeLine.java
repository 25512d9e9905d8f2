package dev.hivetune.report.html;

import static java.util.Objects.requireNonNull;

import dev.hivetune.report.Words;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A line of SQL, in pieces that each have one style. {@code number} is 0 for a line that the original does not have. */
record CodeLine(int number, List<Piece> pieces) {
    /** Of a long line, this many characters before what differs are shown. */
    private static final int CONTEXT = 120;

    private static final int LONGEST = 2000;

    /** {@code cssClass} is empty for plain text. */
    record Piece(String text, String cssClass, boolean marked) {}

    /** {@code marked} is the part that differs from the line beside it. A long line is cut around it. */
    static CodeLine of(int number, String text, Span marked) {
        if (text.length() <= LONGEST) {
            return new CodeLine(number, pieces(text, marked));
        }
        int start = Math.max(0, marked.start() - CONTEXT);
        int end = Math.min(text.length(), start + LONGEST);
        List<Piece> pieces = new ArrayList<>();
        gap(start).ifPresent(pieces::add);
        pieces.addAll(pieces(
                text.substring(start, end), new Span(marked.start() - start, Math.min(end, marked.end()) - start)));
        gap(text.length() - end).ifPresent(pieces::add);
        return new CodeLine(number, List.copyOf(pieces));
    }

    private static Optional<Piece> gap(int length) {
        return length == 0
                ? Optional.empty()
                : Optional.of(new Piece("… " + Words.count(length, "character") + " …", "comment", false));
    }

    private static List<Piece> pieces(String text, Span marked) {
        NavigableMap<Integer, String> cssClasses = new TreeMap<>(Map.of(0, ""));
        for (Lexeme lexeme : Lexeme.in(new Source("", text), new Span(0, text.length()))) {
            String cssClass =
                    cssClassOf(lexeme.kind(), text.charAt(lexeme.span().start()));
            if (!cssClass.isEmpty()) {
                cssClasses.put(lexeme.span().start(), cssClass);
                cssClasses.put(lexeme.span().end(), "");
            }
        }
        int[] cuts = IntStream.concat(
                        cssClasses.keySet().stream().mapToInt(Integer::intValue),
                        IntStream.of(marked.start(), marked.end(), text.length()))
                .distinct()
                .sorted()
                .toArray();
        return IntStream.range(1, cuts.length)
                .mapToObj(i -> new Piece(
                        text.substring(cuts[i - 1], cuts[i]),
                        requireNonNull(cssClasses.floorEntry(cuts[i - 1])).getValue(),
                        marked.start() <= cuts[i - 1] && cuts[i] <= marked.end()))
                .toList();
    }

    private static String cssClassOf(Lexeme.Kind kind, char first) {
        return switch (kind) {
            case KEYWORD -> "keyword";
            case COMMENT -> "comment";
            case PLACEHOLDER -> "literal";
            default -> first == '\'' || first == '"' ? "literal" : "";
        };
    }
}
