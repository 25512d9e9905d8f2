package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.UnbufferedTokenStream;
import org.antlr.v4.runtime.WritableToken;

/** Reads a script one statement at a time: without comments, and with the statement's semicolon as the end of input. */
final class StatementLexer extends Lexer {
    private static final int FIRST_BUFFER = 16;

    private Optional<Nesting> nesting = Optional.empty();
    private Set<Integer> omitted = Set.of();
    private int start;
    private int end;
    private int limit;
    private boolean ended;

    StatementLexer(String text) {
        super(text);
    }

    /** Moves on to the next statement, and gives its first token. Empty at the end of the script. */
    Optional<Token> nextStatement() {
        Token first = nextVisible();
        while (first.getType() == SEMICOLON) {
            first = nextVisible();
        }
        start = first.getStartIndex();
        end = first.getStopIndex() + 1;
        limit = Integer.MAX_VALUE;
        ended = false;
        return first.getType() == Token.EOF ? Optional.empty() : Optional.of(first);
    }

    /**
     * This statement from its start, for the parser. No token is kept once it is read.
     *
     * @param omitted the offsets of tokens to leave out
     */
    TokenStream stream(Set<Integer> omitted) {
        rewind(Optional.of(new Nesting()), omitted);
        return new UnbufferedTokenStream<>(this, FIRST_BUFFER);
    }

    /** From now on this statement ends before an offset, as if a semicolon stood there. */
    void endBefore(int offset) {
        limit = offset;
    }

    /** All of this statement's tokens. */
    List<Token> tokens() {
        rewind(Optional.empty(), Set.of());
        return List.copyOf(getAllTokens());
    }

    /** Stops counting at {@code most}, in the middle of the statement. */
    int countTokens(int most) {
        rewind(Optional.empty(), Set.of());
        int count = 0;
        while (count < most && nextToken().getType() != Token.EOF) {
            count++;
        }
        return count;
    }

    /** Reads what is left of this statement, and gives the span of the whole. */
    Span finish() {
        nesting = Optional.empty();
        while (!ended) {
            nextToken();
        }
        return new Span(start, end);
    }

    @Override
    public Token nextToken() {
        Token token = nextVisible();
        if (token.getType() == SEMICOLON || token.getType() == Token.EOF || token.getStartIndex() >= limit) {
            ended = true;
            ((WritableToken) token).setType(Token.EOF);
            return token;
        }
        end = token.getStopIndex() + 1;
        if (token.getType() == PLACEHOLDER && omitted.contains(token.getStartIndex())) {
            return nextToken();
        }
        if (nesting.isPresent()) {
            nesting.get().follow(token);
        }
        return token;
    }

    private void rewind(Optional<Nesting> nesting, Set<Integer> omitted) {
        this.nesting = nesting;
        this.omitted = omitted;
        ended = false;
        skipTo(start);
    }

    private Token nextVisible() {
        Token token;
        do {
            skipSpace();
            token = super.nextToken();
        } while (token.getChannel() == Token.HIDDEN_CHANNEL);
        return token;
    }
}
