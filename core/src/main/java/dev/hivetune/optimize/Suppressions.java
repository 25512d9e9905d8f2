package dev.hivetune.optimize;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.rules.Rule;
import dev.hivetune.rules.Severity;
import dev.hivetune.shell.parse.ShellScript;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The findings that a script's comments switch off. {@code -- hivetune: ignore RULE} covers its own line if it follows
 * code, the statement if it stands above one, and otherwise the next line. {@code ignore-file} covers the script.
 */
final class Suppressions {
    private static final Pattern DIRECTIVE = Pattern.compile(
            "(?i)(?:--|/\\*|#)\\s*+hivetune:\\s*+ignore(-file)?(?![\\w-])[ \\t]*+([a-z][a-z-]*+(?:\\s*+,\\s*+[a-z][a-z-]*+)*+)?");

    /** With no {@code rules} it covers them all. */
    private record Directive(Span comment, List<String> rules, Span scope) {}

    private final Source source;
    private final List<Directive> directives = new ArrayList<>();

    private Suppressions(Source source) {
        this.source = source;
    }

    static Suppressions in(Source script) {
        Suppressions found = new Suppressions(script);
        if (DIRECTIVE.matcher(script.text()).find()) {
            List<Span> statements = ScriptParser.split(script);
            List<Lexeme> lexemes = found.lexemes(statements);
            for (int i = 0; i < lexemes.size(); i++) {
                List<Lexeme> rest = lexemes.subList(i, lexemes.size());
                Span comment = rest.get(0).span();
                if (rest.get(0).kind() == Lexeme.Kind.COMMENT) {
                    found.read(comment, () -> found.scope(statements, comment, rest));
                }
            }
        }
        return found;
    }

    /** By the comments of a shell script, which stand to its commands as those of SQL do to statements. */
    static Suppressions in(Source file, List<ShellScript.Comment> comments) {
        Suppressions found = new Suppressions(file);
        comments.forEach(comment -> found.read(comment.span(), comment::subject));
        return found;
    }

    boolean covers(String rule, Span finding) {
        return directives.stream()
                .anyMatch(directive ->
                        (directive.rules().isEmpty() || directive.rules().contains(rule))
                                && directive.scope().contains(Span.at(finding.start())));
    }

    /** A misspelt name would let {@code optimize} rewrite what the user meant to protect, without a word. */
    List<Diagnostic> unknownRules() {
        Set<String> known = Rules.ALL.stream().map(Rule::name).collect(toSet());
        return directives.stream()
                .flatMap(directive -> directive.rules().stream()
                        .filter(rule -> !known.contains(rule) && !rule.equals(Diagnostic.UNREAD_SQL))
                        .map(rule -> new Diagnostic(
                                source,
                                directive.comment().start(),
                                "unknown-rule",
                                Severity.WARNING,
                                "there is no rule '" + rule + "' to ignore; hivetune rules lists them")))
                .toList();
    }

    private void read(Span comment, Supplier<Span> scope) {
        Matcher directive = DIRECTIVE.matcher(source.text(comment));
        if (directive.find()) {
            String rules = Objects.requireNonNullElse(directive.group(2), "").toLowerCase(Locale.ROOT);
            directives.add(new Directive(
                    comment,
                    Pattern.compile("[\\s,]+")
                            .splitAsStream(rules)
                            .filter(rule -> !rule.isEmpty())
                            .toList(),
                    directive.group(1) != null ? new Span(0, source.text().length()) : scope.get()));
        }
    }

    /** Piece by piece, since a lone quote in a SET or a shell command starts no string. */
    private List<Lexeme> lexemes(List<Span> statements) {
        List<Lexeme> lexemes = new ArrayList<>();
        int gapStart = 0;
        for (Span statement : statements) {
            lexemes.addAll(Lexeme.in(source, new Span(gapStart, statement.start())));
            lexemes.addAll(Lexeme.in(source, statement));
            gapStart = statement.end();
        }
        lexemes.addAll(Lexeme.in(source, new Span(gapStart, source.text().length())));
        return lexemes;
    }

    private Span scope(List<Span> statements, Span comment, List<Lexeme> rest) {
        Span line = source.line(comment.start());
        if (!source.text(new Span(line.start(), comment.start())).isBlank()) {
            return line;
        }
        return rest.stream()
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .findFirst()
                .map(next -> statements.stream()
                        .filter(statement -> statement.start() == next.span().start())
                        .findFirst()
                        .orElse(source.line(next.span().start())))
                .orElse(line);
    }
}
