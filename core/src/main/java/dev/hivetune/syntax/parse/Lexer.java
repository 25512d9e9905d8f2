package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.grammar.HiveQlLexer;
import org.antlr.v4.runtime.Token;

/** The grammar's lexer, with keywords looked up and comments that nest. */
class Lexer extends HiveQlLexer {
    /** Each unclosed comment or quote costs a scan to the end of the text. After this many, the lexer gives up. */
    private static final long MAX_FAILED_SCANS = 8;

    private static final long SHORT_TEXT = 1 << 20;

    private final String text;
    private final ScriptText input;
    private long rescanned;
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

    final void skipTo(int offset) {
        input.seek(offset);
        _hitEOF = false;
    }

    /** The grammar skips it too, but at the cost of a token. */
    final void skipSpace() {
        while (input.LA(1) == ' ' || input.LA(1) == '\n') {
            input.consume();
        }
    }

    @Override
    public final Token emit() {
        countRescanned(input.lastStepBack());
        if (_type == WORD) {
            _type = Keywords.typeOf(text, _tokenStartCharIndex, input.index());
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
        countRescanned(text.length() - input.index());
    }

    /** A statement that is read a second time counts once, and so gives the same tokens. */
    private void countRescanned(int characters) {
        if (_tokenStartCharIndex > latestStart && givenUpAt < 0) {
            rescanned += characters;
            if (rescanned > MAX_FAILED_SCANS * Math.max(SHORT_TEXT, text.length())) {
                givenUpAt = _tokenStartCharIndex;
            }
        }
    }
}
