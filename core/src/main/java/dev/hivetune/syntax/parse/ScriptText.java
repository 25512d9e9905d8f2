package dev.hivetune.syntax.parse;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/**
 * A string as the lexer reads it, with no copy and with the string's own offsets. ANTLR remembers its decisions only
 * for ASCII, so each other character is shown as an ASCII one of its kind. A token's text is the real one.
 */
final class ScriptText implements CharStream {
    /** The grammar takes this for a letter, and it spells no keyword. */
    private static final char OTHER_LETTER = '\u007F';

    private static final char OTHER_SIGN = '?';
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String text;
    private int position;
    private int lastStepBack;

    ScriptText(String text) {
        this.text = text;
    }

    /** How far the lexer read past the end of its last token. */
    int lastStepBack() {
        return lastStepBack;
    }

    @Override
    public int LA(int distance) {
        int offset = position + (distance > 0 ? distance - 1 : distance);
        if (offset < 0 || offset >= text.length()) {
            return EOF;
        }
        char character = text.charAt(offset);
        if (character < OTHER_LETTER) {
            return character;
        }
        return Character.isLetter(character) ? OTHER_LETTER : character == BYTE_ORDER_MARK ? ' ' : OTHER_SIGN;
    }

    @Override
    public String getText(Interval interval) {
        return text.substring(interval.a, Math.min(interval.b + 1, text.length()));
    }

    @Override
    public void consume() {
        position++;
    }

    @Override
    public void seek(int offset) {
        lastStepBack = Math.max(0, position - offset);
        position = offset;
    }

    @Override
    public int index() {
        return position;
    }

    @Override
    public int size() {
        return text.length();
    }

    @Override
    public int mark() {
        return -1;
    }

    @Override
    public void release(int marker) {}

    @Override
    public String getSourceName() {
        return UNKNOWN_SOURCE_NAME;
    }
}
