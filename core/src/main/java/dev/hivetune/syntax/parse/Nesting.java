package dev.hivetune.syntax.parse;

import static dev.hivetune.syntax.parse.build.Spans.span;

import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.parse.build.SyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.antlr.v4.runtime.Token;

/** Follows a statement's tokens, and refuses it before the parser gets to a tree that would be too deep. */
final class Nesting {
    /** For each level that is open, the operators that had been chained outside it. */
    private final Deque<Integer> outerChains = new ArrayDeque<>();

    private int chain;
    private int previous;

    void follow(Token token) {
        // After these, even CASE and END are names.
        boolean isName = Lexer.isKeyword(token.getType()) && (previous == Lexer.DOT || previous == Lexer.AS);
        previous = token.getType();
        switch (isName ? Lexer.WORD : token.getType()) {
            case Lexer.LEFT_PAREN, Lexer.CASE -> open(token);
            case Lexer.LEFT_BRACKET -> {
                extendChain(token);
                open(token);
            }
            case Lexer.RIGHT_PAREN, Lexer.RIGHT_BRACKET, Lexer.END ->
                chain = outerChains.isEmpty() ? 0 : outerChains.pop();
            case Lexer.COMMA, Lexer.AND, Lexer.OR, Lexer.WHEN, Lexer.SELECT -> chain = 0;
            case Lexer.NOT, Lexer.IS, Lexer.DIV, Lexer.EXPLAIN, Lexer.DOT -> extendChain(token);
            default -> {
                if (isOperatorSign(token.getType())) {
                    extendChain(token);
                }
            }
        }
    }

    private static boolean isOperatorSign(int type) {
        return type >= Lexer.EQUAL && type <= Lexer.BANG;
    }

    private void open(Token token) {
        if (outerChains.size() == Limits.NESTING) {
            throw SyntaxException.pastLimit(span(token), Limits.NESTING, "levels of nesting");
        }
        outerChains.push(chain);
        chain = 0;
    }

    private void extendChain(Token token) {
        if (++chain > Limits.CHAINED_OPERATORS) {
            throw SyntaxException.pastLimit(span(token), Limits.CHAINED_OPERATORS, "operators in one chain");
        }
    }
}
