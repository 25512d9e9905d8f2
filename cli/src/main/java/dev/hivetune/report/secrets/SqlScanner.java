package dev.hivetune.report.secrets;

import dev.hivetune.catalog.Functions;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.Typography;
import dev.hivetune.syntax.parse.Lexeme;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Marks the strings and comments of one SQL statement, each by the place that it stands in. */
final class SqlScanner {
    /** What the literals between two parentheses are, from the least to the most likely secret. */
    private enum Arguments {
        DATA,
        CONFIGURATION,
        KEYS
    }

    private static final Pattern CIPHER = Pattern.compile("crypt|cipher|hmac|(?:^|_)(?:aes|des|rsa|sm4)(?:_|$)");

    /** The built-in functions that take a salt, an encoded key, or the arguments of other code. */
    private static final Set<String> OPAQUE_FUNCTIONS = Set.of(
            "md5", "sha", "sha1", "sha2", "mask_hash", "unbase64", "unhex", "reflect", "reflect2", "java_method");

    private static final Set<String> BEFORE_CONFIGURATION = Set.of("using", "by", "password");
    private static final Set<String> BEFORE_TABLE = Set.of("table", "into", "exists", "view", "references");
    private static final Pattern LOST_SET = Pattern.compile("(?i)set\\s++\\w++[.:][^\\s=]*+\\s*+=");
    private static final Pattern URL = Pattern.compile("://\\S*+");
    private static final Pattern ARGUMENTS_OF_TEMPLATE = Pattern.compile("['\"=]|:-");
    private static final Pattern CURLY_STRING = Pattern.compile(".([^'\"‘’′“”″＇＂\\r\\n]*+)");
    private static final Pattern BARE_VALUE = Pattern.compile("[^\\s,;)]++");
    private static final int LONGEST_TOKEN = 60;
    private static final int SHORTEST_NUMERIC_KEY = 6;

    private final Source source;
    private final SecretMarks secretMarks;
    private final Deque<Arguments> open = new ArrayDeque<>();
    private String previous = "";
    private String beforePrevious = "";
    private boolean followsName;
    private int firstQuote = -1;
    private int stringEnd = -1;
    private boolean quotesAreUnpaired;
    private int readTo;

    SqlScanner(Source source, SecretMarks secretMarks) {
        this.source = source;
        this.secretMarks = secretMarks;
    }

    /** Returns the SET that a missing semicolon made a part of the statement, if there is one. */
    Optional<Span> read(Span span) {
        Optional<Span> lostSet = Optional.empty();
        for (Iterator<Lexeme> all = Lexeme.stream(source, span).iterator(); all.hasNext() && lostSet.isEmpty(); ) {
            Lexeme next = all.next();
            if (next.kind() == Lexeme.Kind.KEYWORD
                    && at(LOST_SET, next.span().start()).lookingAt()) {
                lostSet = Optional.of(next.span().through(span));
            } else if (next.span().end() > readTo) {
                read(next);
            }
        }
        if (quotesAreUnpaired) {
            new UnparsedTextScanner(source, secretMarks).read(new Span(firstQuote, span.end()));
        }
        return lostSet;
    }

    private void read(Lexeme lexeme) {
        Span span = lexeme.span();
        char first = source.text().charAt(span.start());
        if (lexeme.kind() == Lexeme.Kind.COMMENT) {
            secretMarks.prose(new Span(span.start() + 2, first == '/' ? span.end() - 2 : span.end()));
            return;
        }
        boolean isWord = lexeme.kind() == Lexeme.Kind.OTHER && Character.isLetterOrDigit(first);
        // What follows a closing quote without a space was most likely meant to follow an opening one.
        quotesAreUnpaired |= isWord && span.start() == stringEnd;
        Matcher url = at(URL, span.start());
        if (Typography.quote(first).isPresent()) {
            string(span, first);
        } else if (first == '(' || first == '（') {
            open.push(argumentsAfterPrevious());
        } else if (first == ')' || first == '）') {
            open.poll();
        } else if (first == '#' || first == '－' || source.text().startsWith("//", span.start())) {
            readTo = source.line(span.start()).end();
            secretMarks.prose(new Span(span.end(), Math.max(span.end(), readTo)));
        } else if (first == ':' && url.lookingAt()) {
            readTo = url.end();
            secretMarks.data(new Span(span.start() + "://".length(), readTo));
        } else if ((first == '$' || first == '{') && span.end() - span.start() > 2) {
            template(span);
        } else if (Character.isDigit(first)
                && arguments() != Arguments.DATA
                && span.end() - span.start() >= SHORTEST_NUMERIC_KEY) {
            literal(span);
        } else if (isWord && lacksItsQuotes(span)) {
            Matcher value = at(BARE_VALUE, span.start());
            readTo = value.lookingAt() ? value.end() : span.end();
            secretMarks.configuration(new Span(span.start(), readTo));
        }
        beforePrevious = previous;
        previous = source.text(new Span(span.start(), Math.min(span.end(), span.start() + LONGEST_TOKEN)))
                .toLowerCase(Locale.ROOT);
        followsName = isWord || first == '`' || lexeme.kind() == Lexeme.Kind.PLACEHOLDER;
    }

    private void string(Span token, char quote) {
        firstQuote = firstQuote < 0 ? token.start() : firstQuote;
        Matcher curly = at(CURLY_STRING, token.start());
        if (quote != '\'' && quote != '"' && curly.lookingAt()) {
            readTo = curly.end() + 1;
            literal(new Span(curly.start(1), curly.end(1)));
        } else if (token.end() - token.start() == 1) {
            quotesAreUnpaired = true;
        } else {
            quotesAreUnpaired |= token.start() < readTo
                    || token.end() > source.line(token.start()).end();
            stringEnd = token.end();
            literal(new Span(token.start() + 1, token.end() - 1));
        }
    }

    private boolean lacksItsQuotes(Span word) {
        return (previous.equals("by") && beforePrevious.equals("identified"))
                || (isPropertyValue()
                        && !TextShapes.unusualWordsIn(source.text(word)).isEmpty());
    }

    private boolean isPropertyValue() {
        return (previous.equals("=") || previous.equals("＝"))
                && !beforePrevious.isEmpty()
                && Typography.quote(beforePrevious.charAt(0)).isPresent();
    }

    private void literal(Span text) {
        if (arguments() == Arguments.KEYS) {
            secretMarks.key(text);
        } else if (arguments() == Arguments.CONFIGURATION
                || isPropertyValue()
                || BEFORE_CONFIGURATION.contains(previous)) {
            secretMarks.configuration(text);
        } else {
            secretMarks.data(text);
        }
    }

    void template(Span span) {
        Matcher arguments = ARGUMENTS_OF_TEMPLATE.matcher(source.text(span));
        if (source.text().startsWith("{#", span.start())) {
            secretMarks.prose(new Span(span.start() + 2, span.end() - 2));
        } else if (arguments.find()) {
            secretMarks.configuration(new Span(span.start() + arguments.end(), span.end() - 1));
        }
    }

    private Arguments arguments() {
        return open.isEmpty() ? Arguments.DATA : open.element();
    }

    private Arguments argumentsAfterPrevious() {
        String name = previous.replace("`", "");
        if (!followsName || BEFORE_TABLE.contains(beforePrevious) || arguments() == Arguments.KEYS) {
            return arguments();
        }
        if (CIPHER.matcher(name).find()) {
            return Arguments.KEYS;
        }
        return OPAQUE_FUNCTIONS.contains(name) || !Functions.builtIn().containsKey(name)
                ? Arguments.CONFIGURATION
                : arguments();
    }

    private Matcher at(Pattern pattern, int offset) {
        return pattern.matcher(source.text()).region(offset, source.text().length());
    }
}
