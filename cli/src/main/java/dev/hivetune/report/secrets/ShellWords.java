package dev.hivetune.report.secrets;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The shell's own text, around the SQL. No message quotes it, but a patch has to show whole lines. It may show one in
 * which every word is known to be harmless.
 */
final class ShellWords {
    private static final Pattern WORD = Pattern.compile("(?<!\\S)#[^\\r\\n]*+|<<-?|[|;&<>]|[^\\s|;&<>()`]++");
    private static final Pattern NOT_TEXT = Pattern.compile("\\$(?:\\{\\w++}|\\w++|[?@#*$!]|(?=['\"])|\\z)|['\"\\\\]");

    /** What has no value in it: a sign, an option, the start of an assignment, or the name of a here-document. */
    private static final Pattern BARE =
            Pattern.compile("\\W{0,3}|\\d|-[a-zA-Z]{1,2}|--[a-zA-Z-]++=?(?:true|false)?|\\w++\\+?=|EO[A-Z]|END|[SH]QL");

    private static final Pattern PATH = Pattern.compile("[.~]{0,2}/[\\w./-]*+|#!\\S++(?: \\S++)?\\s*+");
    private static final Pattern SERVER = Pattern.compile("jdbc:hive2://[\\w.,:-]*+(?:/\\w*+)?");
    private static final Pattern ASSIGNMENT = Pattern.compile("([\\w.:-]++)=(.*+)");

    private static final Set<String> PROGRAMS = Set.of(
            "hive",
            "beeline",
            "sudo",
            "nohup",
            "time",
            "cat",
            "echo",
            "printf",
            "read",
            "local",
            "readonly",
            "export",
            "set",
            "exit",
            "return",
            "if",
            "then",
            "elif",
            "else",
            "fi",
            "for",
            "while",
            "in",
            "do",
            "done",
            "case",
            "esac");

    /** A program, a file, a user or a database follows these. */
    private static final Set<String> BEFORE_NAME = Set.of("|", ">", "<", "<<", "<<-", "-n", "-i", "-w", "--database");

    private ShellWords() {}

    /** Of a part of one line. */
    static boolean areHarmless(Source file, Span span) {
        String previous = "";
        for (Matcher word = WORD.matcher(file.text(span)); word.find(); previous = word.group()) {
            if (!isHarmless(word.group(), previous)) {
                return false;
            }
        }
        return SecretPattern.secretsIn(file.text(span)).stream()
                .map(secret -> file.text(span).substring(secret.start(), secret.end()))
                .allMatch(secret -> withoutVariables(secret).isEmpty()
                        || SERVER.matcher("jdbc:" + secret).matches());
    }

    private static boolean isHarmless(String word, String previous) {
        String text = withoutVariables(word);
        if (BARE.matcher(text).matches()
                || PROGRAMS.contains(text)
                || SERVER.matcher(text).matches()) {
            return true;
        }
        if (PATH.matcher(text).matches() || BEFORE_NAME.contains(previous)) {
            return TextShapes.hasOnlyPlainWords(text);
        }
        if (word.startsWith("#")) {
            return SecretMarks.isHarmlessProse(word);
        }
        Matcher assignment = ASSIGNMENT.matcher(text);
        return assignment.matches()
                && (TextShapes.isTrivial(assignment.group(2))
                        || (ScriptScanner.isEngineKey(assignment.group(1)) && TextShapes.isLabel(assignment.group(2))));
    }

    private static String withoutVariables(String word) {
        return NOT_TEXT.matcher(word).replaceAll("");
    }
}
