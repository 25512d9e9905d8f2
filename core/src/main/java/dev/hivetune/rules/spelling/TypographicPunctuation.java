package dev.hivetune.rules.spelling;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** Curly quotes, full-width punctuation and no-break spaces where HiveQL needs the plain ones. */
@Manual(what = """
        Curly quotes, full-width punctuation and odd spaces in SQL that was pasted from a web page or a chat.
        """, why = """
        Hive and Spark refuse them, and so does `hivetune run`. `hivetune check --fix` repairs the file, and `optimize`
        repairs the text before it rewrites.

        | Found | Becomes |
        |---|---|
        | `‘ ’ ′ ＇` and `“ ” ″ ＂` around a string, curled either way | `'` and `"` |
        | `， ； （ ） ＝`, other full-width punctuation and digits | `, ; ( ) =` |
        | No-break, ideographic and zero-width spaces | A space, or nothing |
        | `− ≠ ≤ ≥` | `- <> <= >=` |
        | `# note` before a statement or after its semicolon, and a line `－－ note` | `-- note` |
        """, safety = """
        A statement is repaired only if it then parses, so notes between statements and statements with other errors
        stay as they are. No repair starts a comment in the middle of a line: `3－－1` remains a syntax error.

        Text inside strings, comments, backticks and placeholders stays as it is, and so does the value of a
        setting, but for the quotes around a `hivevar` that the script uses only outside strings. Two things
        would be guesses and remain syntax errors: a curly quote that its line does not close, and a long dash,
        which may have been `-` or `--`.
        """)
public final class TypographicPunctuation implements Rule {
    private static final int MAX_SHOWN = 5;

    @Override
    public String name() {
        return "typographic-punctuation";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        // Quotes pair up across statements, so the whole text is read at once.
        return script.isFirstPart() && !script.statements().isEmpty()
                ? inspect(script.syntax(), script.statements().get(0))
                : List.of();
    }

    private static List<Finding> inspect(Script script, ScriptStatement first) {
        Source source = script.source();
        // A query that parses has such characters only in its strings, names and comments.
        NavigableMap<Integer, Statement> unread = new TreeMap<>();
        boolean isSuspect = false;
        for (Statement statement : script.statements()) {
            if (isFreeText(statement)) {
                unread.put(statement.span().start(), statement);
                isSuspect = isSuspect || mayNeedRespelling(source.text(statement.span()));
            }
        }
        if (!isSuspect) {
            return List.of();
        }
        IntPredicate isInBrokenStatement = offset ->
                at(unread, offset).filter(Statement.Unparsed.class::isInstance).isPresent();
        List<Repair> repairs = new Respeller(source, isInBrokenStatement)
                .repairs().stream()
                        .filter(repair -> at(
                                        unread,
                                        repair.edits().list().get(0).span().start())
                                .isPresent())
                        .filter(repair -> repair.holds(first.settings().target()))
                        .toList();
        return standingAlone(script, repairs).stream()
                .map(repair ->
                        finding(source, first.engineName(), repair.edits().list()))
                .toList();
    }

    /**
     * Those that start where Hive starts a statement, or where another of them ends. Any other is part of a string or of
     * broken text before it, and would still not parse.
     */
    private static List<Repair> standingAlone(Script script, List<Repair> repairs) {
        NavigableMap<Integer, Statement> statements = new TreeMap<>();
        script.statements().forEach(statement -> statements.put(statement.span().start(), statement));
        List<Repair> kept = new ArrayList<>();
        int repairedTo = -1;
        for (Repair repair : repairs) {
            int start = repair.span().start();
            if (start == repairedTo
                    || at(statements, start)
                            .filter(found -> found.span().start() < start)
                            .isEmpty()) {
                kept.add(repair);
                repairedTo = repair.span().end();
            }
        }
        return kept;
    }

    private static boolean isFreeText(Statement statement) {
        return statement instanceof Statement.Unparsed
                || statement instanceof Statement.Opaque
                || statement instanceof Statement.SetVariable
                || statement instanceof Statement.Reset;
    }

    private static boolean mayNeedRespelling(String text) {
        return text.indexOf('#') >= 0 || !StandardCharsets.US_ASCII.newEncoder().canEncode(text);
    }

    private static Optional<Statement> at(NavigableMap<Integer, Statement> statements, int offset) {
        return Optional.ofNullable(statements.floorEntry(offset))
                .map(Map.Entry::getValue)
                .filter(nearest -> offset <= nearest.span().end());
    }

    private static Finding finding(Source source, String engine, List<Edit> edits) {
        List<Edit> kinds = edits.stream()
                .collect(toMap(
                        edit -> source.text(edit.span()), edit -> edit, (first, second) -> first, LinkedHashMap::new))
                .values()
                .stream()
                .filter(edit -> !edit.replacement().startsWith("\\"))
                .limit(MAX_SHOWN)
                .toList();
        String found =
                kinds.stream().map(edit -> shown(source.text(edit.span()))).collect(joining(" "));
        Map<String, String> byReplacement = kinds.stream()
                .collect(groupingBy(
                        Edit::replacement,
                        LinkedHashMap::new,
                        mapping(edit -> shown(source.text(edit.span())), joining(" and "))));
        String repair = byReplacement.entrySet().stream()
                .map(same -> same.getValue() + " with " + named(same.getKey()))
                .collect(joining(", ", "replace ", ""));
        return new Finding(
                edits.get(0).span(),
                Severity.ERROR,
                engine + " cannot parse " + found + " outside a string",
                new Finding.Respelling(new Edits(edits), repair));
    }

    private static String shown(String character) {
        return character.matches("[\\p{Z}\\p{C}]") ? "U+%04X".formatted((int) character.charAt(0)) : character;
    }

    /** A bare comma or quote would read as the sentence's own. */
    private static String named(String replacement) {
        return switch (replacement) {
            case "" -> "nothing";
            case " " -> "a plain space";
            case "," -> "an ASCII comma";
            case ";" -> "an ASCII semicolon";
            case "'" -> "a straight single quote";
            case "\"" -> "a straight double quote";
            default -> '"' + replacement + '"';
        };
    }
}
