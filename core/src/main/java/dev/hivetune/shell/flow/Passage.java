package dev.hivetune.shell.flow;

import dev.hivetune.shell.parse.Word;
import dev.hivetune.shell.parse.WordPart;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Consecutive parts of one word. A rewrite must stay inside one, since the next may be written anywhere else. */
public final class Passage {
    private static final int SKETCH_LENGTH = 2000;

    /** A literal, or an expansion that stays a placeholder, with the {@code value} that it has there. */
    public record Piece(WordPart part, Optional<ShellValue> value) {
        public Optional<String> literal() {
            return part instanceof WordPart.Literal literal ? Optional.of(literal.text()) : Optional.empty();
        }

        private String sketch() {
            if (part instanceof WordPart.Literal literal) {
                return literal.text();
            }
            return value.flatMap(ShellValue::sketch)
                    .filter(text -> !isUnknown(text))
                    .orElseGet(() -> "${" + (part instanceof WordPart.Variable variable ? variable.name() : "") + "}");
        }
    }

    private final Word word;
    private final List<Piece> pieces;
    private final boolean echoed;
    private final String sketch;
    private final boolean looksLikeSql;
    private final boolean bareBackslash;

    Passage(Word word, List<Piece> pieces, boolean echoed) {
        this.word = word;
        this.pieces = List.copyOf(pieces);
        this.echoed = echoed;
        this.sketch = sketchOf(pieces, Piece::sketch);
        this.bareBackslash = has(WordPart.Literal::isVerbatim, character -> character == '\\');
        this.looksLikeSql =
                has(character -> character == ';') || (has(Character::isWhitespace) && has(Character::isLetter));
    }

    public static Passage implied(String text, int offset) {
        Word word = Word.implied(text, offset);
        return new Passage(word, List.of(new Piece(word.parts().get(0), Optional.empty())), false);
    }

    /** A sketch is the start of a text, with {@code ${name}} for unknown parts. It identifies a program, option or name. */
    static <T> String sketchOf(List<T> parts, Function<T, String> sketching) {
        StringBuilder sketch = new StringBuilder();
        for (int i = 0; i < parts.size() && sketch.length() < SKETCH_LENGTH; i++) {
            String text = sketching.apply(parts.get(i));
            sketch.append(text, 0, Math.min(text.length(), SKETCH_LENGTH - sketch.length()));
        }
        return sketch.toString();
    }

    /** Whether a sketch is only a reference to a variable, whose value is not known. */
    static boolean isUnknown(String sketch) {
        return sketch.startsWith("${") && sketch.indexOf('}') == sketch.length() - 1;
    }

    /** Whether its author leaves a backslash unescaped where the shell allows that. */
    public boolean hasBareBackslash() {
        return bareBackslash;
    }

    public Word word() {
        return word;
    }

    /** At least one. */
    public List<Piece> pieces() {
        return pieces;
    }

    public Span span() {
        return pieces.get(0)
                .part()
                .span()
                .through(pieces.get(pieces.size() - 1).part().span());
    }

    /** Whether it passes through {@code echo}, which keeps backslashes in some shells and reads them in others. */
    public boolean isEchoed() {
        return echoed;
    }

    boolean has(IntPredicate character) {
        return has(literal -> true, character);
    }

    /** Asked of every word of a script several times, so it builds no stream. */
    private boolean has(Predicate<WordPart.Literal> counts, IntPredicate character) {
        for (Piece piece : pieces) {
            String text =
                    piece.part() instanceof WordPart.Literal literal && counts.test(literal) ? literal.text() : "";
            for (int i = 0; i < text.length(); i++) {
                if (character.test(text.charAt(i))) {
                    return true;
                }
            }
        }
        return false;
    }

    String sketch() {
        return sketch;
    }

    /** Whether it has several words, as SQL does and a name, a number or a date does not. */
    boolean looksLikeSql() {
        return looksLikeSql;
    }

    Passage echoed() {
        return new Passage(word, pieces, true);
    }

    /** Without the given characters at one end. Empty if that leaves nothing. */
    Optional<Passage> stripped(String characters, boolean atStart) {
        List<Piece> kept = new ArrayList<>(pieces);
        while (!kept.isEmpty()) {
            int outer = atStart ? 0 : kept.size() - 1;
            if (!(kept.get(outer).part() instanceof WordPart.Literal literal)) {
                break;
            }
            int from = 0;
            int to = literal.text().length();
            while (from < to && characters.indexOf(literal.text().charAt(atStart ? from : to - 1)) >= 0) {
                from += atStart ? 1 : 0;
                to -= atStart ? 0 : 1;
            }
            if (from < to) {
                kept.set(outer, new Piece(literal.slice(from, to), Optional.empty()));
                break;
            }
            kept.remove(outer);
        }
        return kept.isEmpty() ? Optional.empty() : Optional.of(new Passage(word, kept, echoed));
    }
}
