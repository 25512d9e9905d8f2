package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.antlr.v4.runtime.Token;

/** Parses a script one statement at a time, so that a broken statement costs only itself. Any thread may call it. */
public final class ScriptParser {
    /** What a command such as {@code SET key=value} counts for. */
    private static final int COMMAND_TOKENS = 4;

    private final Source source;
    private final StatementLexer lexer;

    private ScriptParser(Source source) {
        this.source = source;
        this.lexer = new StatementLexer(source.text());
    }

    /** Never fails: what does not parse, or is past the {@link Limits}, becomes a {@link Statement.Unparsed}. */
    public static Script parse(Source source) {
        List<Statement> statements = new ArrayList<>();
        Map<Integer, Statement> sparkReadings = new HashMap<>();
        read(
                source,
                statements::add,
                reading -> sparkReadings.put(reading.span().start(), reading));
        return new Script(source, List.copyOf(statements), Map.copyOf(sparkReadings));
    }

    /** Those that Hive would find, or with {@code onSpark} Spark. It keeps no tree, so a long script takes little memory. */
    public static List<Problem> syntaxErrors(Source source, boolean onSpark) {
        Set<Span> readBySpark = new HashSet<>();
        List<Problem> problems = new ArrayList<>();
        read(
                source,
                statement -> {
                    if (statement instanceof Statement.Unparsed unparsed
                            && !(onSpark && readBySpark.contains(statement.span()))) {
                        problems.add(unparsed.problem());
                    }
                },
                reading -> readBySpark.add(reading.span()));
        return List.copyOf(problems);
    }

    /** Where Hive takes the statements to be, without parsing them: an engine must first substitute variables in each. */
    public static List<Span> split(Source source) {
        StatementLexer lexer = new StatementLexer(source.text());
        List<Span> spans = new ArrayList<>();
        for (Optional<Token> first = lexer.nextStatement(); first.isPresent(); first = lexer.nextStatement()) {
            spans.add(
                    Commands.at(first.get(), source, lexer).map(Statement::span).orElseGet(lexer::finish));
        }
        return List.copyOf(spans);
    }

    /** Whether a statement is one such as SET or ADD JAR, whose text is not SQL. */
    public static boolean isCommand(Source statement) {
        return new StatementLexer(statement.text())
                .nextStatement()
                .filter(StatementKinds::startsCommand)
                .isPresent();
    }

    /** Whether a statement starts as SQL can, and not as prose does. */
    public static boolean startsLikeSql(Source statement) {
        return new StatementLexer(statement.text())
                .nextStatement()
                .filter(StatementKinds::startsSql)
                .isPresent();
    }

    /** What an opaque statement says, if it is one of those that an engine runs. */
    public static Optional<Utility> utility(Source source, Statement.Opaque statement) {
        StatementLexer lexer = new StatementLexer(source.text());
        lexer.skipTo(statement.span().start());
        return lexer.nextStatement().filter(StatementKinds::startsCommand).isPresent()
                ? Commands.utility(source.text(statement.span()))
                : DeepStack.call(new StatementReader(source, lexer)::utility);
    }

    private static void read(Source source, Consumer<Statement> statements, Consumer<Statement> sparkReadings) {
        new ScriptParser(source)
                .refusal()
                .ifPresentOrElse(
                        statements,
                        () -> DeepStack.run(() -> new ScriptReader(source, statements, sparkReadings).read()));
    }

    /** Counting is many times quicker than parsing, and takes no memory. */
    private Optional<Statement> refusal() {
        int room = Limits.tokensThatFit();
        int tokens = source.text().length() <= room ? 0 : countTokens();
        if (tokens <= room) {
            return Optional.empty();
        }
        String message = tokens > Limits.TOKENS
                ? Limits.exceeded(Limits.TOKENS, "tokens in one script; split it")
                : Limits.exceeded(
                        room,
                        "tokens in one script do not fit in Java's memory; split it, or raise -Xmx in HIVETUNE_OPTS");
        return Optional.of(new Statement.Unparsed(Span.at(0), new Problem(Span.at(0), message)));
    }

    /** Stops once it is past the limit. */
    private int countTokens() {
        int count = 0;
        for (Optional<Token> first = lexer.nextStatement();
                first.isPresent() && count <= Limits.TOKENS;
                first = lexer.nextStatement()) {
            count += Commands.at(first.get(), source, lexer).isPresent()
                    ? COMMAND_TOKENS
                    : lexer.countTokens(Limits.TOKENS - count) + 1;
        }
        return count;
    }
}
