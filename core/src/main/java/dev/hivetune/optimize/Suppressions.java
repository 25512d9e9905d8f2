package dev.hivetune.optimize;

import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.shell.parse.ShellScript;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The findings that a script's comments switch off. {@code -- hivetune: ignore RULE} covers its own line if it follows
 * code, the statement if it stands above one, and otherwise the next line. {@code ignore-file} covers the script.
 */
final class Suppressions {
    private static final Pattern DIRECTIVE = Pattern.compile(
            "(?i)(?:--|/\\*|#)\\s*+hivetune:\\s*+ignore(-file)?(?![\\w-])[ \\t]*+([a-z][a-z-]*+(?:\\s*+,\\s*+[a-z][a-z-]*+)*+)?");

    private static final String MARK = "hivetune";
    private static final String EVERY_RULE = "";

    private record Directive(Span comment, List<String> rules) {}

    private final Source source;
    private final List<Directive> directives = new ArrayList<>();

    /** For each rule, the offsets at which it is switched off. */
    private final Map<String, BitSet> covered = new HashMap<>();

    private Suppressions(Source source) {
        this.source = source;
    }

    static Suppressions in(Source script) {
        Suppressions found = new Suppressions(script);
        if (mayHoldDirective(script.text())) {
            // Piece by piece, since a lone quote in a SET or a shell command starts no string.
            int gapStart = 0;
            for (Span statement : ScriptParser.split(script)) {
                found.readComments(new Span(gapStart, statement.start()), Optional.of(statement));
                found.readComments(statement, Optional.empty());
                gapStart = statement.end();
            }
            found.readComments(new Span(gapStart, script.text().length()), Optional.empty());
        }
        return found;
    }

    /** By the comments of a shell script, which stand to its commands as those of SQL do to statements. */
    static Suppressions in(Source file, List<ShellScript.Comment> comments) {
        Suppressions found = new Suppressions(file);
        comments.forEach(comment -> found.read(comment.span(), comment::subject));
        return found;
    }

    static Suppressions inShell(Source file) {
        return in(
                file,
                mayHoldDirective(file.text())
                        ? DeepStack.call(() -> Wrapper.read(file)).comments()
                        : List.of());
    }

    boolean covers(String rule, Span finding) {
        return Stream.of(EVERY_RULE, rule)
                .map(covered::get)
                .anyMatch(offsets -> offsets != null && offsets.get(finding.start()));
    }

    /** A misspelt name would let {@code optimize} rewrite what the user meant to protect, without a word. */
    List<Diagnostic> unknownRules() {
        return directives.stream()
                .flatMap(directive -> directive.rules().stream()
                        .filter(rule -> Rules.ALL.stream().map(Rule::name).noneMatch(rule::equals)
                                && !rule.equals(Diagnostic.UNREAD_SQL))
                        .map(rule -> new Diagnostic(
                                source,
                                directive.comment(),
                                "unknown-rule",
                                Severity.WARNING,
                                "there is no rule '" + rule + "' to ignore; hivetune rules lists them",
                                Diagnostic.Cure.BY_HAND)))
                .toList();
    }

    private void read(Span comment, Supplier<Span> scope) {
        Matcher directive = DIRECTIVE.matcher(source.text(comment));
        if (directive.find()) {
            List<String> rules = Pattern.compile("[\\s,]+")
                    .splitAsStream(
                            Objects.requireNonNullElse(directive.group(2), "").toLowerCase(Locale.ROOT))
                    .filter(rule -> !rule.isEmpty())
                    .toList();
            directives.add(new Directive(comment, rules));
            Span span = directive.group(1) != null ? new Span(0, source.text().length()) : scope.get();
            for (String rule : rules.isEmpty() ? List.of(EVERY_RULE) : rules) {
                covered.computeIfAbsent(rule, first -> new BitSet()).set(span.start(), span.end() + 1);
            }
        }
    }

    /** Many times quicker than the pattern, and every script is searched. */
    private static boolean mayHoldDirective(String text) {
        for (int colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
            if (text.regionMatches(true, colon - MARK.length(), MARK, 0, MARK.length())) {
                return true;
            }
        }
        return false;
    }

    /** {@code following} is the statement that starts where the piece ends. */
    private void readComments(Span piece, Optional<Span> following) {
        if (!mayHoldDirective(source.text(piece))) {
            return;
        }
        List<Lexeme> lexemes = Lexeme.in(source, piece);
        for (int i = 0; i < lexemes.size(); i++) {
            List<Lexeme> rest = lexemes.subList(i, lexemes.size());
            Span comment = rest.get(0).span();
            if (rest.get(0).kind() == Lexeme.Kind.COMMENT) {
                read(comment, () -> scope(comment, rest, following));
            }
        }
    }

    private Span scope(Span comment, List<Lexeme> rest, Optional<Span> following) {
        Span line = source.line(comment.start());
        if (source.indentation(comment.start()).end() < comment.start()) {
            return line;
        }
        return rest.stream()
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .findFirst()
                .map(next -> source.line(next.span().start()))
                .or(() -> following)
                .orElse(line);
    }
}
