package dev.hivetune.hivetests.rewrites.generated;

import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The ways in which people write one script. */
final class Spelling {
    private static final List<String> NAMES =
            Tables.names(Tables.ALL, "id", "day", "hr", "facts", "dims", "codes", "f", "d");
    private static final Map<String, String> PASTED = Map.of(",", "，", "(", "（", ")", "）", "=", "＝");

    private Spelling() {}

    /** In another letter case, with backticks, or on one line. */
    static String varied(String script, Choices choices) {
        UnaryOperator<String> letterCase = choices.pick(
                "letter case",
                List.<UnaryOperator<String>>of(
                        word -> word,
                        word -> word.toUpperCase(Locale.ROOT),
                        word -> NAMES.contains(word) ? word : word.toUpperCase(Locale.ROOT),
                        word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1)));
        boolean quoted = choices.oneIn(4, "backticks");
        String respelt = eachToken(script, token -> {
            if (token.startsWith("'")) {
                return token;
            }
            String word = letterCase.apply(token);
            return quoted && NAMES.contains(token) && !token.startsWith("`") ? "`" + word + "`" : word;
        });
        return choices.oneIn(4, "one line") ? respelt.replaceAll("(?<!;)\n", " ") : respelt;
    }

    /** With the quotes of a web page, or the signs of a Chinese input method. */
    static String pasted(String script, Choices choices) {
        boolean curlsQuotes = !choices.oneIn(3, "straight quotes");
        String sign = choices.pick("pasted sign", ",", "(", ")", "=");
        return eachToken(script, token -> {
            if (curlsQuotes && token.startsWith("'")) {
                return "‘" + token.substring(1, token.length() - 1) + "’";
            }
            return token.equals(sign) ? PASTED.get(sign) : token;
        });
    }

    private static String eachToken(String script, UnaryOperator<String> change) {
        Source source = new Source("script", script);
        return new Edits(Lexeme.in(source, new Span(0, script.length())).stream()
                        .map(lexeme -> new Edit(lexeme.span(), change.apply(source.text(lexeme.span()))))
                        .toList())
                .applyTo(source);
    }
}
