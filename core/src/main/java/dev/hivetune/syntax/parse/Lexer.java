package dev.hivetune.syntax.parse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Token;

/** The grammar's lexer, with keywords looked up and comments that nest. */
class Lexer extends HiveQlLexer {
    private static final Map<String, Integer> KEYWORDS = keywords();

    /** Each comment or quote that is never closed is a search to the end of the text. This many are borne. */
    private static final long VAIN_SEARCHES = 8;

    private static final long SHORT_TEXT = 1 << 20;

    private final String text;
    private final ScriptText input;
    private long readInVain;
    private int latestStart = -1;
    private int givenUpAt = -1;

    Lexer(String text) {
        this(text, new ScriptText(text));
    }

    private Lexer(String text, ScriptText input) {
        super(input);
        this.text = text;
        this.input = input;
        removeErrorListeners();
    }

    static boolean isKeyword(int type) {
        return type > 0 && type < HiveQlLexer.LEFT_PAREN;
    }

    static Span span(Token token) {
        return new Span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    final void skipTo(int offset) {
        input.seek(offset);
        _hitEOF = false;
    }

    @Override
    public final Token emit() {
        countReadInVain(input.lastStepBack());
        if (_type == WORD) {
            _type = KEYWORDS.getOrDefault(getText().toUpperCase(Locale.ROOT), WORD);
        } else if (_type == BLOCK_COMMENT || _type == HINT) {
            includeNestedComments();
        }
        latestStart = Math.max(latestStart, _tokenStartCharIndex);
        if (_tokenStartCharIndex == givenUpAt) {
            _type = STRAY;
            _channel = DEFAULT_TOKEN_CHANNEL;
            input.seek(text.length());
        }
        return super.emit();
    }

    /** A comment whose inner ones do not pair up ends at its first closing mark. */
    private void includeNestedComments() {
        int depth = 0;
        for (int offset = _tokenStartCharIndex; offset < text.length(); offset++) {
            if (text.startsWith("/*", offset)) {
                depth++;
                offset++;
            } else if (text.startsWith("*/", offset)) {
                offset++;
                if (--depth == 0) {
                    input.seek(offset + 1);
                    return;
                }
            }
        }
        countReadInVain(text.length() - input.index());
    }

    /** A statement that is read a second time counts once, and so gives the same tokens. */
    private void countReadInVain(int characters) {
        if (_tokenStartCharIndex > latestStart) {
            readInVain += characters;
            if (readInVain > VAIN_SEARCHES * Math.max(SHORT_TEXT, text.length())) {
                givenUpAt = _tokenStartCharIndex;
            }
        }
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> keywords = new HashMap<>();
        for (int type = 1; isKeyword(type); type++) {
            keywords.put(VOCABULARY.getSymbolicName(type), type);
        }
        for (String unit : List.of("YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND")) {
            keywords.put(unit + "S", requireNonNull(keywords.get(unit)));
        }
        return Collections.unmodifiableMap(keywords);
    }
}
