package dev.hivetune.engine.variables;

import dev.hivetune.engine.EngineException;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.VariableReference;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One statement with its variables substituted, which knows where each of its characters was in the script. */
public final class Expansion {
    private static final int MAX_LENGTH = 1 << 26;

    private final Source script;
    private final Span statement;
    private String text;

    /** For each character of the text, its offset in the script. Those of a value have that of its variable. */
    private int[] origins;

    private Expansion(Source script, Span statement) {
        this.script = script;
        this.statement = statement;
        this.text = script.text(statement);
        this.origins = IntStream.range(statement.start(), statement.end()).toArray();
    }

    public static Expansion verbatim(Source whole) {
        return new Expansion(whole, new Span(0, whole.text().length()));
    }

    public static Expansion of(Source script, Span statement, Variables variables) {
        return of(script, statement, variables, (reference, failure) -> {
            throw failure;
        });
    }

    /** Where {@code onUnset} returns, a space stands for the variable, so that a name that holds it is not looked up. */
    static Expansion of(
            Source script,
            Span statement,
            Variables variables,
            BiConsumer<VariableReference, EngineException> onUnset) {
        Expansion expansion = new Expansion(script, statement);
        if (expansion.text.contains("${") && variables.areSubstituted()) {
            expansion.blankComments();
            for (int depth = 0; expansion.substitute(variables, onUnset); depth++) {
                if (depth == VariableReference.MAX_DEPTH) {
                    throw expansion.failure(
                            "variables name each other more than " + VariableReference.MAX_DEPTH + " levels deep",
                            null);
                }
            }
        }
        return expansion;
    }

    public Source text() {
        return new Source(script.name(), text);
    }

    /** With a space for each character of a comment, so that positions stay. A hint is no comment. */
    public Expansion withoutComments() {
        blankComments();
        return this;
    }

    /** A span beyond the text lies in a view's query or a column's default, so it stands for the whole statement. */
    public EngineException failure(Problem problem, @Nullable Throwable cause) {
        Span span = problem.span();
        if (span.end() > text.length()) {
            return failure(problem.message(), cause);
        }
        int start = span.start() < origins.length ? origins[span.start()] : statement.end();
        int end = span.end() < origins.length ? origins[span.end()] : statement.end();
        return new EngineException(script, new Problem(new Span(start, end), problem.message()), cause);
    }

    public EngineException failure(String message, @Nullable Throwable cause) {
        return new EngineException(script, new Problem(statement, message), cause);
    }

    /** A variable in a comment needs no value. Only whole lines count in a command, where {@code /*} is a pattern. */
    private void blankComments() {
        if (!text.contains("--") && !text.contains("/*")) {
            return;
        }
        char[] blanked = text.toCharArray();
        boolean command = ScriptParser.isCommand(text());
        for (Lexeme lexeme : Lexeme.in(text(), new Span(0, text.length()))) {
            Span span = lexeme.span();
            if (lexeme.kind() == Lexeme.Kind.COMMENT && (!command || text.startsWith("--", span.start()))) {
                Arrays.fill(blanked, span.start(), span.end(), ' ');
            }
        }
        text = new String(blanked);
    }

    /** One pass over the innermost variables. False if there were none. */
    private boolean substitute(Variables variables, BiConsumer<VariableReference, EngineException> onUnset) {
        StringBuilder next = new StringBuilder();
        IntStream.Builder nextOrigins = IntStream.builder();
        int copied = 0;
        for (Matcher found = VariableReference.PATTERN.matcher(text); found.find(); copied = found.end()) {
            String name = found.group(1);
            Span span = new Span(found.start(), found.end());
            VariableReference reference = VariableReference.parse(name);
            Optional<String> known = variables.valueOf(reference);
            if (known.isEmpty()) {
                onUnset.accept(reference, failure(new Problem(span, variables.explainMissing(name)), null));
            }
            String value = known.orElse(" ");
            if (next.length() + value.length() > MAX_LENGTH) {
                throw failure(
                        new Problem(
                                span,
                                "substituting variables makes this statement longer than " + MAX_LENGTH
                                        + " characters"),
                        null);
            }
            next.append(text, copied, span.start()).append(value);
            Arrays.stream(origins, copied, span.start()).forEach(nextOrigins);
            value.chars().forEach(unused -> nextOrigins.add(origins[span.start()]));
        }
        if (copied == 0) {
            return false;
        }
        Arrays.stream(origins, copied, origins.length).forEach(nextOrigins);
        text = next.append(text, copied, text.length()).toString();
        origins = nextOrigins.build().toArray();
        return true;
    }
}
