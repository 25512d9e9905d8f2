package dev.hivetune.syntax.parse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** The grammar's lexer, with keywords looked up and offsets that count as {@link String} does. */
final class Lexer extends HiveQlLexer {
    private static final Map<String, Integer> KEYWORDS = keywords();

    Lexer(String text) {
        super(oneCodePointPerChar(text));
        removeErrorListeners();
    }

    static boolean isKeyword(int type) {
        return type > 0 && type < HiveQlLexer.LEFT_PAREN;
    }

    static Span span(Token token) {
        return new Span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    void skipTo(int offset) {
        _input.seek(offset);
    }

    @Override
    public Token emit() {
        if (_type == WORD) {
            _type = KEYWORDS.getOrDefault(getText().toUpperCase(Locale.ROOT), WORD);
        }
        return super.emit();
    }

    /** ANTLR counts an emoji as one position and Java as two. Builders read text from the source, not from tokens. */
    private static CharStream oneCodePointPerChar(String text) {
        char[] masked = text.toCharArray();
        for (int i = 0; i < masked.length; i++) {
            if (Character.isSurrogate(masked[i])) {
                masked[i] = '\uFFFD';
            }
        }
        return CharStreams.fromString(new String(masked));
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> keywords = new HashMap<>();
        for (int type = 1; isKeyword(type); type++) {
            keywords.put(VOCABULARY.getSymbolicName(type), type);
        }
        for (String unit : List.of("YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND")) {
            keywords.put(unit + "S", requireNonNull(keywords.get(unit)));
        }
        return Map.copyOf(keywords);
    }
}
