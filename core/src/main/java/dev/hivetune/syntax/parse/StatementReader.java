package dev.hivetune.syntax.parse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.build.StatementBuilder;
import dev.hivetune.syntax.parse.build.SyntaxException;
import dev.hivetune.syntax.parse.build.UtilityBuilder;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses the statement that a lexer stands at, and where that fails, finds out why. */
final class StatementReader {
    /** A placeholder that passed for a name shows as an error at most this many tokens later. */
    private static final int PLACEHOLDER_REACH = 2;

    private static final int MAX_OMITTED = 8;

    private final Source source;
    private final StatementLexer lexer;
    private final StatementBuilder builder = new StatementBuilder();

    StatementReader(Source source, StatementLexer lexer) {
        this.source = source;
        this.lexer = lexer;
    }

    /**
     * The statement as Hive reads it. Leaves the lexer at its end.
     *
     * @param sparkReading is given Spark's reading, if that is another
     */
    Statement statement(Consumer<Statement> sparkReading) {
        try {
            TokenStream tokens = lexer.stream(Set.of());
            return StatementKinds.isUnread(tokens)
                    ? new Statement.Opaque(lexer.finish())
                    : parseTwice(tokens, sparkReading);
        } catch (SyntaxException e) {
            return new Statement.Unparsed(lexer.finish(), e.problem());
        } catch (StackOverflowError e) {
            Span span = lexer.finish();
            return new Statement.Unparsed(span, new Problem(span, "this statement is nested too deeply to be read"));
        }
    }

    Optional<Utility> utility() {
        try {
            FoldingParser parser = new FoldingParser(lexer.stream(Set.of()), PredictionMode.LL, builder);
            return Optional.of(
                    new UtilityBuilder().utility(parser.singleUtility().utility()));
        } catch (ParseCancellationException | SyntaxException e) {
            return Optional.empty();
        }
    }

    /** ANTLR's fast SLL mode is right whenever it succeeds. Only the full LL mode is right about errors. */
    private Statement parseTwice(TokenStream tokens, Consumer<Statement> sparkReading) {
        try {
            return onHive(parse(tokens, PredictionMode.SLL), sparkReading);
        } catch (ParseCancellationException quick) {
            try {
                return onHive(parse(lexer.stream(Set.of()), PredictionMode.LL), sparkReading);
            } catch (ParseCancellationException slow) {
                return unreadable(causeOf(slow));
            }
        }
    }

    private Statement onHive(Statement statement, Consumer<Statement> sparkReading) {
        Optional<Problem> sparkOnly = builder.notes().firstSparkOnly();
        Optional<Problem> difference = builder.notes().firstDifferenceOnSpark();
        if (difference.isPresent()) {
            sparkReading.accept(new Statement.Opaque(statement.span(), difference));
        } else if (sparkOnly.isPresent()) {
            sparkReading.accept(statement);
        }
        return sparkOnly.isPresent() ? new Statement.Unparsed(statement.span(), sparkOnly.get()) : statement;
    }

    private Statement parse(TokenStream tokens, PredictionMode mode) {
        builder.notes().clear();
        return builder.statement(
                new FoldingParser(tokens, mode, builder).singleStatement().statement());
    }

    /** A stray character is an error whatever a placeholder stands for. */
    private Statement unreadable(RecognitionException error) {
        List<Token> tokens = lexer.tokens();
        Optional<Token> gap = gap(tokens, error, Set.of());
        Optional<Token> stray =
                tokens.stream().filter(token -> token.getType() == Lexer.STRAY).findFirst();
        SyntaxErrors errors = new SyntaxErrors(source, tokens);
        if (gap.isEmpty() || stray.isPresent()) {
            throw gap.isEmpty() ? errors.explain(error) : errors.explainStray(stray.orElseThrow());
        }
        return new Statement.Opaque(lexer.finish(), Optional.of(errors.explainGap(gap.get())));
    }

    /**
     * The placeholder that explains an error, by standing for part of a clause: one that the parser could not place, or
     * one just before the error without which the statement parses.
     */
    private Optional<Token> gap(List<Token> tokens, RecognitionException error, Set<Integer> omitted) {
        Token refused = error.getOffendingToken();
        if (refused.getType() == Lexer.PLACEHOLDER || refused.getType() == Lexer.TAG) {
            return Optional.of(refused);
        }
        int index = SyntaxErrors.indexOf(refused, tokens);
        return tokens.subList(Math.max(0, index - PLACEHOLDER_REACH), index).stream()
                .filter(token -> token.getType() == Lexer.PLACEHOLDER && !omitted.contains(token.getStartIndex()))
                .reduce((earlier, later) -> later)
                .filter(suspect -> omitted.size() < MAX_OMITTED && parsesWithout(suspect, tokens, omitted));
    }

    private boolean parsesWithout(Token placeholder, List<Token> tokens, Set<Integer> others) {
        Set<Integer> omitted = new HashSet<>(others);
        omitted.add(placeholder.getStartIndex());
        try {
            parse(lexer.stream(omitted), PredictionMode.LL);
            return true;
        } catch (ParseCancellationException e) {
            return gap(tokens, causeOf(e), omitted).isPresent();
        }
    }

    private static RecognitionException causeOf(ParseCancellationException failure) {
        return (RecognitionException) requireNonNull(failure.getCause());
    }
}
