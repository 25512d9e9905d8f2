package dev.hivetune.optimize;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.regex.Pattern;

/** The hints that only Spark reads, and that so give away which engine a script is for. */
public final class SparkHints {
    private static final Pattern NAME = Pattern.compile(
            "(?i)\\b(?:repartition(?:_by_range)?|coalesce|rebalance|broadcast(?:join)?|merge(?:join)?|shuffle_(?:merge|hash|replicate_nl))\\b(?=\\s*+\\(|(?<=rebalance))");

    private SparkHints() {}

    /** Not in a comment or a string. */
    public static boolean occurIn(Source script) {
        return script.text().contains("/*+")
                && ScriptParser.split(script).stream()
                        .filter(statement -> script.text(statement).contains("/*+"))
                        .flatMap(statement -> Lexeme.in(script, statement).stream())
                        .filter(lexeme ->
                                script.text().startsWith("/*+", lexeme.span().start()))
                        .anyMatch(hint -> NAME.matcher(script.text(hint.span())).find());
    }
}
