package dev.hivetune.syntax.parse;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Tells from its first words whether a statement is for the grammar at all. */
final class StatementKinds {
    private static final Set<String> COMMANDS = words("! set reset dfs add list source compile crypto");
    private static final Set<String> UNREAD = words("""
            grant revoke show desc describe analyze msck lock unlock import export repl abort kill start commit
            rollback update delete merge prepare execute reload enable disable replace optimize
            """);
    private static final Set<String> QUERY_STARTS =
            words("( select insert with from values explain load use truncate cache uncache refresh");
    private static final Set<String> DEFINITIONS = words("create alter drop");
    private static final Set<String> UNREAD_OBJECTS =
            words("role index materialized resource trigger pool scheduled connector remote user group application");

    private StatementKinds() {}

    /** The rest of a command is not SQL: {@code dfs -ls /logs/*} opens no comment. */
    static boolean startsCommand(Token first) {
        return COMMANDS.contains(word(first));
    }

    static boolean startsSql(Token first) {
        return QUERY_STARTS.contains(word(first))
                || DEFINITIONS.contains(word(first))
                || UNREAD.contains(word(first))
                || first.getType() == Lexer.PLACEHOLDER
                || first.getType() == Lexer.TAG;
    }

    /** Whether a word is one slip away from one that starts a query or DDL: a letter more, less or other, or two swapped. */
    static boolean resemblesStart(Token first) {
        String typed = word(first);
        return Stream.concat(QUERY_STARTS.stream(), DEFINITIONS.stream())
                .filter(start -> start.length() > 3)
                .anyMatch(start -> isOneTypoFrom(typed, start));
    }

    private static boolean isOneTypoFrom(String typed, String meant) {
        int shorter = Math.min(typed.length(), meant.length());
        int head = 0;
        while (head < shorter && typed.charAt(head) == meant.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && typed.charAt(typed.length() - 1 - tail) == meant.charAt(meant.length() - 1 - tail)) {
            tail++;
        }
        int differing = Math.max(typed.length(), meant.length()) - head - tail;
        return differing <= 1
                || (differing == 2
                        && typed.length() == meant.length()
                        && typed.charAt(head) == meant.charAt(head + 1)
                        && typed.charAt(head + 1) == meant.charAt(head));
    }

    /** Only looks ahead. */
    static boolean isUnread(TokenStream tokens) {
        int place = 1;
        if (tokens.LA(1) == Lexer.EXPLAIN) {
            do {
                place++;
            } while (isExplainOption(tokens.LT(place)));
        }
        String first = word(tokens.LT(place));
        if (tokens.LA(place + 1) == Token.EOF) {
            return UNREAD.contains(first) || tokens.LA(place) == Lexer.PLACEHOLDER;
        }
        String second = word(tokens.LT(place + 1));
        boolean altersDatabase = first.equals("alter") && (second.equals("database") || second.equals("schema"));
        return UNREAD.contains(first)
                || altersDatabase
                || (DEFINITIONS.contains(first) && UNREAD_OBJECTS.contains(second));
    }

    private static boolean isExplainOption(Token token) {
        return token.getType() == Lexer.EXTENDED
                || token.getType() == Lexer.FORMATTED
                || (token.getType() == Lexer.WORD && !UNREAD.contains(word(token)));
    }

    private static String word(Token token) {
        return token.getText().toLowerCase(Locale.ROOT);
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
