package dev.hivetune.rules.spelling;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The edits that one statement seems to need. They are a guess until the result parses.
 *
 * @param span from the end of the statement before, through this one's semicolon
 */
record Repair(Source source, Span span, Edits edits) {
    private static final Pattern SETTING = Pattern.compile("[\\w.:${}-]*+");

    /** The parser passes these through by their first word, with which a sentence may start too. */
    private static final Pattern UNREAD_SQL = Pattern.compile("""
            (?isx) explain\\s | delete\\s+from\\s | update\\s+\\S+\\s+set\\s | merge\\s+into\\s
            | (?:analyze|lock|unlock|export|import|msck\\s+repair)\\s+table\\s | (?:grant|revoke)\\s.*\\s(?:to|from)\\s
            | (?:create|alter|drop)\\s | show\\s+(?:locks|compactions|transactions|grant|roles?|functions|conf)\\b
            """);

    private static final Pattern COMMAND =
            Pattern.compile("(?i)!|(?:add|delete|list)\\s+(?:jar|file|archive)s?\\b|dfs\\s+-|source\\s+\\S+$");

    /** Whether the statement then parses, and no character has gone into a comment. */
    boolean holds(Target target) {
        Source repaired = new Source(source.name(), edits.applyTo(source, span));
        return target.read(ScriptParser.parse(repaired)).statements().stream()
                        .allMatch(statement -> isHiveQl(repaired, statement))
                && keepsComments(repaired);
    }

    private static boolean isHiveQl(Source text, Statement statement) {
        String written = text.text(statement.span());
        if (statement instanceof Statement.SetVariable set) {
            return SETTING.matcher(set.key()).matches();
        } else if (statement instanceof Statement.Reset reset) {
            return reset.keys().stream().allMatch(SETTING.asMatchPredicate());
        } else if (statement instanceof Statement.Opaque opaque) {
            return COMMAND.matcher(written).lookingAt()
                    || (hasOnlyAsciiCode(text, statement.span())
                            && (opaque.gap().isPresent()
                                    || UNREAD_SQL.matcher(written).lookingAt()
                                    || ScriptParser.utility(text, opaque).isPresent()));
        }
        return !(statement instanceof Statement.Unparsed) && hasOnlyAsciiCode(text, statement.span());
    }

    /** Hive takes other letters only between quotes. Our grammar takes them anywhere, and so would read a sentence as names. */
    private static boolean hasOnlyAsciiCode(Source text, Span statement) {
        return Lexeme.stream(text, statement)
                .filter(lexeme -> lexeme.kind() == Lexeme.Kind.OTHER)
                .map(lexeme -> text.text(lexeme.span()))
                .allMatch(token -> "'\"`{/".indexOf(token.charAt(0)) >= 0
                        || token.chars().allMatch(character -> character < 0x80));
    }

    /** Each comment or hint was one before and reads the same, but for a {@code #} or the like that became its {@code --}. */
    private boolean keepsComments(Source repaired) {
        List<Span> comments = Lexeme.stream(
                        repaired, new Span(0, repaired.text().length()))
                .map(Lexeme::span)
                .filter(token -> repaired.text().startsWith("--", token.start())
                        || repaired.text().startsWith("/*", token.start()))
                .toList();
        int growth = -span.start();
        int next = 0;
        for (Edit edit : edits.list()) {
            int start = edit.span().start() + growth;
            int end = start + edit.replacement().length();
            while (next < comments.size() && comments.get(next).end() <= start) {
                next++;
            }
            if (next < comments.size()
                    && comments.get(next).start() < end
                    && !edit.replacement().equals("--")) {
                return false;
            }
            growth = end - edit.span().end();
        }
        return true;
    }
}
