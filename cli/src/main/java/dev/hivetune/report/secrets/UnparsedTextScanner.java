package dev.hivetune.report.secrets;

import dev.hivetune.catalog.Functions;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text in which code cannot be told from strings. Only keywords, functions and the shortest words are left of it. */
record UnparsedTextScanner(Source source, SecretMarks secretMarks) {
    private static final Pattern WORD = Pattern.compile("[^\\s\\h(),;='\"‘’′“”″（），；]{4,}+");

    void read(Span span) {
        Matcher word = WORD.matcher(source.text()).region(span.start(), span.end());
        while (word.find()) {
            if (!Lexeme.isKeyword(word.group())
                    && !Functions.builtIn().containsKey(word.group().toLowerCase(Locale.ROOT))
                    && !TextShapes.isTrivial(word.group())) {
                secretMarks.unread(new Span(word.start(), word.end()));
            }
        }
    }
}
