package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** A token or a comment, for code that moves text about and must know what is what. */
public record Lexeme(Span span, Kind kind) {
    public enum Kind {
        KEYWORD,
        COMMENT,
        /** A placeholder that is not part of a string or of a longer name. */
        PLACEHOLDER,
        OTHER
    }

    /** The lexemes of a span that starts and ends between tokens. */
    public static List<Lexeme> in(Source source, Span span) {
        List<Lexeme> found = new ArrayList<>();
        for (Token token : new Lexer(source.text(span)).getAllTokens()) {
            Span own = new Span(span.start() + token.getStartIndex(), span.start() + token.getStopIndex() + 1);
            found.add(new Lexeme(own, kindOf(token)));
        }
        return found;
    }

    private static Kind kindOf(Token token) {
        if (token.getChannel() == Token.HIDDEN_CHANNEL) {
            return Kind.COMMENT;
        }
        if (token.getType() == Lexer.PLACEHOLDER) {
            return Kind.PLACEHOLDER;
        }
        return Lexer.isKeyword(token.getType()) ? Kind.KEYWORD : Kind.OTHER;
    }
}
