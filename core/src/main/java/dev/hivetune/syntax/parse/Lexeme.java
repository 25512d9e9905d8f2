package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.stream.Stream;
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
        return stream(source, span).toList();
    }

    /** Like {@link #in}, for a span that may have millions. */
    public static Stream<Lexeme> stream(Source source, Span span) {
        Lexer lexer = new Lexer(source.text(span));
        return Stream.iterate(lexer.nextToken(), token -> token.getType() != Token.EOF, token -> lexer.nextToken())
                .map(token -> new Lexeme(
                        new Span(span.start() + token.getStartIndex(), span.start() + token.getStopIndex() + 1),
                        kindOf(token)));
    }

    public static boolean isKeyword(String word) {
        return Lexer.isKeyword(Keywords.typeOf(word, 0, word.length()));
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
