package dev.hivetune.shell.client;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.shell.flow.ClientCall;
import dev.hivetune.shell.flow.ClientProgram;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A program that takes comments out of a text, splits the rest at semicolons, and sends the pieces to Hive. */
enum Client {
    CLI_2("the CLI of Hive 2"),
    CLI_3("the CLI of Hive 3"),
    CLI_4("the CLI of Hive 4"),
    BEELINE_2("beeline of Hive 2"),
    BEELINE("beeline"),
    SPARK_SQL("spark-sql");

    private static final Pattern CLI_PATH = Pattern.compile("(?:.*/)?hive[\\d.-]*+");

    private static final Pattern NO_COMMENT = LexedText.pass("\\A(?!)");
    private static final Pattern COMMENT_IN_FIRST_COLUMN = LexedText.pass("\\n--[^\\n]*+");
    private static final Pattern COMMENT_LINE = LexedText.pass("\\n[ \\t]*+--[^\\n]*+");

    /** When it looks for comments, beeline takes any quote after a backslash as escaped, even that of {@code '\\'}. */
    private static final String BEELINE_STRING = "(['\"])(?<!\\\\.).*?(?:(?<!\\\\)\\1|\\z)|";

    private static final Pattern COMMENT = LexedText.pass(BEELINE_STRING + "--[^\\n]*+");
    private static final Pattern COMMENT_AND_ALL_AFTER = LexedText.pass(BEELINE_STRING + "--.*+");

    private static final List<Pattern> QUOTES_APART =
            List.of(LexedText.pass(LexedText.splitting("'")), LexedText.pass(LexedText.splitting("\"")));
    private static final List<Pattern> QUOTES = List.of(LexedText.pass(LexedText.splitting("'\"")));
    private static final List<Pattern> QUOTES_AND_BACKTICKS = List.of(LexedText.pass(LexedText.splitting("'\"`")));

    /**
     * spark-sql knows comments, but no backticks. A backslash continues a comment on the next line. It also nests
     * bracketed comments, as Hive's lexer does not, so nothing after such a one counts as read alike.
     */
    private static final List<Pattern> QUOTES_AND_COMMENTS =
            List.of(LexedText.pass("--(?:[^\\\\\\n]++|\\\\.)*+|/\\*(?:[^*/]++|\\*(?!/)|/(?!\\*))*+\\*/|/\\*.*+|"
                    + LexedText.splitting("'\"")));

    private final String title;

    Client(String title) {
        this.title = title;
    }

    /** Those that the program's name may mean in one version of Hive. */
    static List<Client> expected(ClientProgram program, Dialect dialect) {
        if (program.isSparkSql()) {
            return List.of(SPARK_SQL);
        }
        if (program.isBeeline()) {
            return List.of(dialect.beelineStopsAtComment() ? BEELINE_2 : BEELINE);
        }
        return dialect.hiveCommandMayStartBeeline() ? List.of(cliOf(dialect), BEELINE) : List.of(cliOf(dialect));
    }

    private static Client cliOf(Dialect dialect) {
        if (dialect.cliKeepsComments()) {
            return CLI_2;
        }
        return dialect.cliKnowsBackticks() ? CLI_4 : CLI_3;
    }

    /** In any version. A variable that is set elsewhere may hold any of them. */
    static Set<Client> possible(ClientProgram program) {
        if (program.isSparkSql()) {
            return EnumSet.of(SPARK_SQL);
        }
        if (CLI_PATH.matcher(program.name()).matches()) {
            return EnumSet.complementOf(EnumSet.of(BEELINE_2, SPARK_SQL));
        }
        return program.isBeeline() ? EnumSet.of(BEELINE_2, BEELINE) : EnumSet.complementOf(EnumSet.of(SPARK_SQL));
    }

    /** The pass that finds what it drops before it splits. */
    Pattern dropping(ClientCall.Channel channel) {
        if (!isCli()) {
            return this == BEELINE_2 && channel == ClientCall.Channel.ARGUMENT ? COMMENT_AND_ALL_AFTER : COMMENT;
        }
        return switch (channel) {
            case ARGUMENT -> NO_COMMENT;
            case FILE -> COMMENT_IN_FIRST_COLUMN;
            case INPUT -> this == SPARK_SQL ? COMMENT_IN_FIRST_COLUMN : COMMENT_LINE;
        };
    }

    /** A statement ends where all of these passes say so. */
    List<Pattern> splitting() {
        return switch (this) {
            case CLI_2, CLI_3 -> QUOTES_APART;
            case CLI_4 -> QUOTES_AND_BACKTICKS;
            case BEELINE_2, BEELINE -> QUOTES;
            case SPARK_SQL -> QUOTES_AND_COMMENTS;
        };
    }

    boolean isCli() {
        return this != BEELINE_2 && this != BEELINE;
    }

    String mayMisread(String subject, Misreading fault) {
        return title + " may misread " + subject + ": " + fault.reason();
    }
}
