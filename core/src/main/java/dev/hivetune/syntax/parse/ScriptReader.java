package dev.hivetune.syntax.parse;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.antlr.v4.runtime.Token;

/** Reads a script's statements in turn, and separates its DDL from the {@link PastedText} that Hive would take for a piece of it. */
final class ScriptReader {
    private final Source source;
    private final StatementLexer lexer;
    private final StatementReader reader;
    private final PastedText pasted;
    private final Consumer<Statement> statements;
    private final Consumer<Statement> sparkReadings;

    ScriptReader(Source source, Consumer<Statement> statements, Consumer<Statement> sparkReadings) {
        this.source = source;
        this.lexer = new StatementLexer(source.text());
        this.reader = new StatementReader(source, lexer);
        this.pasted = new PastedText(source);
        this.statements = statements;
        this.sparkReadings = sparkReadings;
    }

    void read() {
        for (Optional<Token> first = lexer.nextStatement(); first.isPresent(); first = lexer.nextStatement()) {
            read(first.get());
        }
    }

    private void read(Token first) {
        List<Statement> onSpark = new ArrayList<>();
        Statement whole = Commands.at(first, source, lexer).orElseGet(() -> reader.statement(onSpark::add));
        onSpark.forEach(sparkReadings);
        if (!onSpark.isEmpty()) {
            statements.accept(whole);
        } else if (whole instanceof Statement.Unparsed broken && !PastedText.startsWith(first)) {
            readBroken(broken);
        } else if (whole instanceof Statement.Unparsed || mayBeSentence(whole)) {
            readPasted(first, whole);
        } else {
            statements.accept(whole);
        }
    }

    /** These are known by their first word alone, as "update daily" and "set up by hand" would be. */
    private static boolean mayBeSentence(Statement statement) {
        return (statement instanceof Statement.Opaque opaque && opaque.gap().isEmpty())
                || (statement instanceof Statement.SetVariable set
                        && set.value().isEmpty());
    }

    private void readPasted(Token first, Statement whole) {
        // The star of a path may have opened a comment, which lies past the statement's last token.
        OptionalInt ddl = whole instanceof Statement.Unparsed
                ? pasted.ddlInside(whole.span().hull(Span.at(lexer.getCharIndex() - 1)), offset -> true)
                : pasted.ddlInside(whole.span(), isCodeIn(whole));
        Span span = ddl.isPresent() ? pasted.before(whole.span(), ddl.getAsInt()) : whole.span();
        if (whole instanceof Statement.Unparsed) {
            statements.accept(
                    new Statement.Unparsed(span, new SyntaxErrors(source, List.of(first)).explainPasted(first), true));
        } else if (ddl.isPresent()) {
            Problem problem = new Problem(span, "this text is not SQL, or it is a statement that lacks its semicolon");
            statements.accept(new Statement.Unparsed(span, problem, true));
        } else {
            statements.accept(whole);
        }
        ddl.ifPresent(lexer::skipTo);
    }

    private void readBroken(Statement.Unparsed broken) {
        int error = broken.problem().span().start();
        Optional<Statement> head =
                error > broken.span().start() && pasted.followsDdl(error) ? ddlBefore(error) : Optional.empty();
        if (head.isPresent()) {
            statements.accept(head.get());
            // Pasted text has an error of its own.
            if (pasted.startsDdl(error)) {
                statements.accept(
                        new Statement.Unparsed(Span.at(head.get().span().end()), broken.problem()));
            }
            lexer.skipTo(error);
            return;
        }
        OptionalInt ddl = pasted.ddlInside(broken.span(), isCodeIn(broken));
        statements.accept(
                ddl.isPresent()
                        ? new Statement.Unparsed(pasted.before(broken.span(), ddl.getAsInt()), broken.problem())
                        : broken);
        lexer.skipTo(ddl.orElse(broken.span().end()));
    }

    /** The statement as far as an offset, if that is whole DDL. */
    private Optional<Statement> ddlBefore(int offset) {
        lexer.endBefore(offset);
        return Optional.of(reader.statement(reading -> {}))
                .filter(head -> (head instanceof Statement.CreateTable create
                                && create.query().isEmpty())
                        || head instanceof Statement.DropTable
                        || head instanceof Statement.Use);
    }

    private IntPredicate isCodeIn(Statement statement) {
        Lazy<Set<Integer>> starts = new Lazy<>(() -> Lexeme.stream(source, statement.span())
                .map(lexeme -> lexeme.span().start())
                .collect(toSet()));
        return offset -> starts.get().contains(offset);
    }
}
