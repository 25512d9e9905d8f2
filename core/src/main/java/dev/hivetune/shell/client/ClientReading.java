package dev.hivetune.shell.client;

import dev.hivetune.shell.flow.ClientCall;
import dev.hivetune.syntax.Span;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where one client takes a text otherwise than Hive's lexer does. */
final class ClientReading {
    private static final Pattern SETTING = Pattern.compile("(?i)(?:re)?set\\b");
    private static final Pattern REST_IS_BLANK = Pattern.compile("[ \\t\\r]*+\\n");
    private static final Pattern END_OF_COMMAND = Pattern.compile(";[ \\t\\r]*+\\n");

    private final String text;
    private final LexedText asHive;
    private final BitSet dropped;

    /** Neither blank nor in a comment. */
    private final BitSet significant = new BitSet();

    private final Map<Misreading, BitSet> faults = new EnumMap<>(Misreading.class);

    /** The characters after which the client or the lexer is in the middle of something, such as a string. */
    private final BitSet unsettled = new BitSet();

    /** {@code asHive} is what {@link LexedText#AS_HIVE} makes of the text. */
    ClientReading(Client client, ClientCall.Channel channel, String text, LexedText asHive) {
        this.text = text;
        this.asHive = asHive;
        IntStream.range(0, text.length())
                .filter(offset -> !Character.isWhitespace(text.charAt(offset)))
                .forEach(significant::set);
        significant.andNot(asHive.comments());
        LexedText dropping = LexedText.of(client.dropping(channel), text);
        this.dropped = dropping.comments();
        Stream.of(asHive.quoted(), asHive.comments(), dropping.quoted(), dropped)
                .forEach(unsettled::or);
        mark(Misreading.DROPPED_CODE, dropped.stream().filter(this::isCode));
        compareEnds(client);
        mark(Misreading.LONG_STRING, asHive.quoted().stream().filter(offset -> text.charAt(offset) == '\n'));
        if (client == Client.CLI_2) {
            asHive.ends().stream().forEach(this::readLeadingComments);
        }
    }

    /** On standard input, the CLI waits for a line that ends with a semicolon, and never runs what is left. */
    void loseUnfinishedCommand() {
        int finished = END_OF_COMMAND
                .matcher(text)
                .results()
                .mapToInt(found -> found.end())
                .max()
                .orElse(0);
        mark(Misreading.UNFINISHED, IntStream.range(finished, text.length()).filter(this::isCode));
    }

    Optional<Misreading> faultIn(Span span) {
        return faults.entrySet().stream()
                .filter(entry -> !entry.getValue().get(span.start(), span.end()).isEmpty())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    boolean endsSettled() {
        return !unsettled.get(text.length() - 1);
    }

    /** Widens a span until it can be read on its own, with a settled character at each end and the start of its line. */
    Span around(Span span) {
        int before = span.start() - 1;
        while (text.charAt(before) == ' ' || text.charAt(before) == '\t') {
            before--;
        }
        return new Span(
                Math.max(0, unsettled.previousClearBit(before)),
                Math.min(text.length(), unsettled.nextClearBit(span.end()) + 1));
    }

    private void compareEnds(Client client) {
        StringBuilder kept = new StringBuilder(text);
        dropped.stream().forEach(offset -> kept.setCharAt(offset, ' '));
        BitSet ends = new BitSet();
        ends.set(0, text.length());
        for (Pattern pass : client.splitting()) {
            LexedText marks = LexedText.of(pass, kept);
            ends.and(marks.ends());
            unsettled.or(marks.quoted());
            unsettled.or(marks.comments());
            mark(Misreading.DROPPED_CODE, marks.comments().stream().filter(this::isCode));
        }
        ends.xor(asHive.ends());
        ends.andNot(dropped);
        mark(Misreading.OTHER_END, ends.stream().filter(end -> asHive.ends().get(end) || !isHarmless(end, client)));
    }

    /** A semicolon that ends a comment cuts nothing in two if no code of its statement stands on one side of it. */
    private boolean isHarmless(int end, Client client) {
        if (!asHive.comments().get(end)
                || !REST_IS_BLANK.matcher(text).region(end + 1, text.length()).lookingAt()) {
            return false;
        }
        int before = Math.max(0, significant.previousSetBit(end));
        int after = nextSignificant(end);
        unsettled.set(before, after);
        boolean startsStatement = asHive.ends().get(before);
        return startsStatement ? client != Client.CLI_2 : !isCode(after);
    }

    /** Hive 2's CLI tells a setting by the first word, comments included. It sends Hive a comment alone, too. */
    private void readLeadingComments(int end) {
        int first = nextSignificant(end + 1);
        if (IntStream.range(end, first).anyMatch(offset -> asHive.comments().get(offset) && !dropped.get(offset))) {
            unsettled.set(end, first);
            if (!isCode(first)
                    || SETTING.matcher(text).region(first, text.length()).lookingAt()) {
                mark(Misreading.COMMENT_FIRST, IntStream.of(first - 1));
            }
        }
    }

    private void mark(Misreading fault, IntStream offsets) {
        offsets.forEach(
                offset -> faults.computeIfAbsent(fault, first -> new BitSet()).set(offset));
    }

    private int nextSignificant(int from) {
        int found = significant.nextSetBit(from);
        return found < 0 ? text.length() : found;
    }

    private boolean isCode(int offset) {
        return significant.get(offset) && !asHive.ends().get(offset);
    }
}
