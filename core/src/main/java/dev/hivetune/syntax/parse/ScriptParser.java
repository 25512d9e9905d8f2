package dev.hivetune.syntax.parse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlParser;
import dev.hivetune.syntax.grammar.HiveQlParser.SingleStatementContext;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses a script one statement at a time, so that a broken statement costs only itself. */
public final class ScriptParser {
    /** Of parentheses, brackets and CASE together. */
    private static final int MAX_NESTING = 500;

    private final Source source;
    private final Lexer lexer;

    private ScriptParser(Source source) {
        this.source = source;
        this.lexer = new Lexer(source.text());
    }

    /** Never fails: what does not parse becomes a {@link Statement.Unparsed}. */
    public static Script parse(Source source) {
        ScriptParser parser = new ScriptParser(source);
        return new Script(source, parser.statements(parser::statement));
    }

    /** Where the statements are, without parsing them: an engine must first substitute variables in each. */
    public static List<Span> split(Source source) {
        return new ScriptParser(source)
                .statements(ScriptParser::unread).stream().map(Statement::span).toList();
    }

    /** Whether a statement is one such as SET or ADD JAR, whose text is not SQL. */
    public static boolean isCommand(Source statement) {
        return StatementKinds.startsCommand(new ScriptParser(statement).next());
    }

    /** What an opaque statement says, if it is one of those that an engine runs. */
    public static Optional<Utility> utility(Source source, Statement.Opaque statement) {
        ScriptParser parser = new ScriptParser(source);
        parser.lexer.skipTo(statement.span().start());
        Token first = parser.next();
        if (StatementKinds.startsCommand(first)) {
            return Commands.utility(source.text(statement.span()));
        }
        try {
            HiveQlParser grammar = parser(parser.tokensFrom(first), PredictionMode.LL);
            return Optional.of(
                    new UtilityBuilder(source).utility(grammar.singleUtility().utility()));
        } catch (ParseCancellationException | SyntaxException e) {
            return Optional.empty();
        }
    }

    private static Statement.Opaque unread(List<Token> tokens) {
        return new Statement.Opaque(Lexer.span(tokens.get(0)).through(Lexer.span(tokens.get(tokens.size() - 1))));
    }

    private List<Statement> statements(Function<List<Token>, Statement> reader) {
        List<Statement> statements = new ArrayList<>();
        for (Token first = next(); first.getType() != Token.EOF; first = next()) {
            if (StatementKinds.startsCommand(first)) {
                Statement command = Commands.read(source, first.getStartIndex());
                lexer.skipTo(command.span().end());
                statements.add(command);
            } else if (first.getType() != Lexer.SEMICOLON) {
                statements.add(reader.apply(tokensFrom(first)));
            }
        }
        return List.copyOf(statements);
    }

    private Token next() {
        Token token = lexer.nextToken();
        while (token.getChannel() == Token.HIDDEN_CHANNEL) {
            token = lexer.nextToken();
        }
        return token;
    }

    private List<Token> tokensFrom(Token first) {
        List<Token> tokens = new ArrayList<>();
        for (Token token = first; token.getType() != Lexer.SEMICOLON && token.getType() != Token.EOF; token = next()) {
            tokens.add(token);
        }
        return tokens;
    }

    private Statement statement(List<Token> tokens) {
        Span span = unread(tokens).span();
        if (StatementKinds.isUnread(tokens)) {
            return new Statement.Opaque(span);
        }
        try {
            requireBoundedNesting(tokens);
            return new StatementBuilder(source).statement(recognize(tokens).statement());
        } catch (SyntaxException e) {
            return new Statement.Unparsed(span, e.problem());
        } catch (StackOverflowError e) {
            return new Statement.Unparsed(span, new Problem(span, "this statement is nested too deeply to be read"));
        }
    }

    /** The quick prediction mode is right whenever it succeeds; only the slow one is right about errors. */
    private SingleStatementContext recognize(List<Token> tokens) {
        try {
            return parser(tokens, PredictionMode.SLL).singleStatement();
        } catch (ParseCancellationException quick) {
            try {
                return parser(tokens, PredictionMode.LL).singleStatement();
            } catch (ParseCancellationException slow) {
                throw new SyntaxErrors(source, tokens).explain((RecognitionException) requireNonNull(slow.getCause()));
            }
        }
    }

    private static HiveQlParser parser(List<Token> tokens, PredictionMode mode) {
        HiveQlParser parser = new HiveQlParser(new CommonTokenStream(new ListTokenSource(tokens)));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.setInterpreter(new StrictPrediction(parser));
        parser.getInterpreter().setPredictionMode(mode);
        return parser;
    }

    private static void requireBoundedNesting(List<Token> tokens) {
        int depth = 0;
        for (Token token : tokens) {
            depth += switch (token.getType()) {
                case Lexer.LEFT_PAREN, Lexer.LEFT_BRACKET, Lexer.CASE -> 1;
                case Lexer.RIGHT_PAREN, Lexer.RIGHT_BRACKET, Lexer.END -> -1;
                default -> 0;
            };
            if (depth > MAX_NESTING) {
                throw new SyntaxException(Lexer.span(token), "more than " + MAX_NESTING + " levels of nesting");
            }
        }
    }
}
