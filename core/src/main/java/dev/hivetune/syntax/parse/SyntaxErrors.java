package dev.hivetune.syntax.parse;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.Typography;
import dev.hivetune.syntax.parse.build.SyntaxException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/** Turns the grammar's "no way forward" into a message that names the likely cause. */
final class SyntaxErrors {
    private static final int MAX_SHOWN = 40;
    private static final int MAX_EXPECTED = 4;
    private static final String NO_START = "no statement starts with it";
    private static final String FIX = "; hivetune check --fix repairs it if the statement has no other fault";
    private static final Set<Integer> STATEMENT_STARTS = Set.of(
            Lexer.SELECT,
            Lexer.INSERT,
            Lexer.CREATE,
            Lexer.DROP,
            Lexer.ALTER,
            Lexer.LOAD,
            Lexer.USE,
            Lexer.SET,
            Lexer.WITH);

    private final Source source;
    private final List<Token> tokens;

    SyntaxErrors(Source source, List<Token> tokens) {
        this.source = source;
        this.tokens = tokens;
    }

    SyntaxException explain(RecognitionException error) {
        Token token = error.getOffendingToken();
        int index = indexOf(token, tokens);
        if (token.getType() == Lexer.STRAY) {
            return explainStray(token);
        }
        String cause = likelyCause(index)
                .or(() -> expected(error))
                .map(text -> "; " + text)
                .orElse("");
        if (index == tokens.size()) {
            Span end = Span.at(span(tokens.get(index - 1)).end());
            return new SyntaxException(end, "the statement ends too early" + cause);
        }
        return new SyntaxException(span(token), "unexpected " + shown(token) + cause);
    }

    /** Of text that is not even a misspelt statement. */
    Problem explainPasted(Token first) {
        return first.getType() == Lexer.STRAY
                ? explainStray(first).problem()
                : new Problem(span(first), "unexpected " + shown(first) + "; " + NO_START);
    }

    SyntaxException explainStray(Token token) {
        return new SyntaxException(span(token), stray(token));
    }

    Problem explainGap(Token placeholder) {
        return new Problem(
                span(placeholder),
                shown(placeholder)
                        + " stands for part of a clause, so this statement cannot be read without its value");
    }

    /** Each reading of a statement makes tokens of its own. The end of the statement comes after the last. */
    static int indexOf(Token token, List<Token> tokens) {
        return token.getType() == Token.EOF
                ? tokens.size()
                : Collections.binarySearch(tokens, token, Comparator.comparingInt(Token::getStartIndex));
    }

    private String stray(Token token) {
        int character = source.text().codePointAt(token.getStartIndex());
        String text = Character.toString(character);
        if ("'\"`".contains(text)) {
            return "this " + text + " is never closed";
        }
        if (token.getStopIndex() > token.getStartIndex()) {
            return "reading stops here, since too many comments or brackets are never closed";
        }
        if (character == '#') {
            return "# does not start a comment in HiveQL; use --";
        }
        if (Typography.quote(character).isPresent()) {
            return "unexpected typographic quote " + text + "; HiveQL needs a straight one" + FIX;
        }
        if (source.text().startsWith("－－", token.getStartIndex())) {
            return "unexpected full-width －－; write - - for two minus signs, or -- for a comment";
        }
        if ("–—".contains(text)) {
            return "unexpected long dash " + text + "; write - for a minus, or -- for a comment";
        }
        if (character < 0x7f && !Character.isISOControl(character)) {
            return "unexpected '" + text + "'";
        }
        return "unexpected character U+%04X (%s)".formatted(character, Character.getName(character))
                + (Typography.plain(character).isPresent() ? FIX : "");
    }

    private Optional<String> likelyCause(int index) {
        if (index == 0) {
            return Optional.of(NO_START);
        }
        Token previous = tokens.get(index - 1);
        if (previous.getType() == Lexer.STRING
                && lineOf(previous) != source.position(previous.getStopIndex()).line()) {
            return Optional.of("the string that starts on line " + lineOf(previous) + " may lack its closing quote");
        }
        if (index == tokens.size()) {
            return unclosedParenthesis().map(open -> "the ( on line " + lineOf(open) + " is never closed");
        }
        int type = tokens.get(index).getType();
        if (previous.getType() == Lexer.COMMA && (type == Lexer.FROM || type == Lexer.RIGHT_PAREN)) {
            return Optional.of("remove the comma before it");
        }
        // A statement's first word can pass for an alias, and then its second is the one refused.
        if (startsStatement(index) || startsStatement(index - 1)) {
            return Optional.of("the statement before may lack its semicolon");
        }
        return Optional.empty();
    }

    private boolean startsStatement(int index) {
        return index > 0
                && STATEMENT_STARTS.contains(tokens.get(index).getType())
                && source.position(tokens.get(index).getStartIndex()).column() == 1;
    }

    private Optional<Token> unclosedParenthesis() {
        Deque<Token> open = new ArrayDeque<>();
        for (Token token : tokens) {
            if (token.getType() == Lexer.LEFT_PAREN) {
                open.push(token);
            } else if (token.getType() == Lexer.RIGHT_PAREN) {
                open.poll();
            }
        }
        return Optional.ofNullable(open.peek());
    }

    /** Only a mismatch knows what should stand at the token itself; other errors know where the choice began. */
    private static Optional<String> expected(RecognitionException error) {
        if (!(error instanceof InputMismatchException)
                || error.getExpectedTokens().size() > MAX_EXPECTED) {
            return Optional.empty();
        }
        return Optional.of(error.getExpectedTokens().toList().stream()
                .map(SyntaxErrors::describe)
                .collect(joining(" or ", "expected ", "")));
    }

    private static String describe(int type) {
        return switch (type) {
            case Token.EOF -> "the end of the statement";
            case Lexer.STRING -> "a string";
            case Lexer.NUMBER -> "a number";
            case Lexer.PLACEHOLDER -> "a placeholder";
            default -> Lexer.VOCABULARY.getDisplayName(type);
        };
    }

    private String shown(Token token) {
        String text = source.text(span(token));
        // Once cut short, a URL's password could no longer be told from its host.
        String line = text.lines().findFirst().orElse("").replaceFirst("://.*", "://");
        String start = line.substring(
                0, line.offsetByCodePoints(0, Math.min(MAX_SHOWN, line.codePointCount(0, line.length()))));
        String cut = start.equals(text) ? text : start + "…";
        return token.getType() == Lexer.STRING ? "string " + cut : "'" + cut + "'";
    }

    private int lineOf(Token token) {
        return source.position(token.getStartIndex()).line();
    }
}
