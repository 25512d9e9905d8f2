package dev.hivetune.shell;

import dev.hivetune.shell.flow.ClientCall;
import dev.hivetune.shell.flow.ClientProgram;
import dev.hivetune.shell.flow.Passage;
import dev.hivetune.shell.parse.WordPart;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The text that one call gives Hive, with placeholders for what the shell fills in. What the command line sets, and the
 * variables that name a table, come first as SET and USE statements that stand nowhere in the file.
 */
public final class EmbeddedScript {
    private static final Pattern PLAIN_VALUE = Pattern.compile("(?!.*--)[\\w.,:/@=+*% -]*+");
    private static final Pattern COMMENT_LINE = Pattern.compile("(?<=\\n)[ \\t]*+--[^\\n]*+\\n");
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w++");

    private static final Pattern QUOTES = Pattern.compile("['\"]*+");
    private static final Passage NO_PREAMBLE = Passage.implied("", 0);

    private final ClientCall call;
    private final PieceIndex pieceIndex;
    private final Map<String, WordPart.Expansion> placeholders;
    private final Source source;
    private final int bodyStart;

    /** For the start of each statement before that, where the file has what it stands for. */
    private final NavigableMap<Integer, Integer> impliedAt = new TreeMap<>();

    EmbeddedScript(Source file, ClientCall call) {
        this.call = call;
        PlaceholderNames names = new PlaceholderNames(call);
        PieceIndex.Builder body = new PieceIndex.Builder();
        Map<String, WordPart.Expansion> expansions = new HashMap<>();
        for (Passage passage : call.text()) {
            body.add(
                    passage,
                    piece -> piece.literal().orElseGet(() -> {
                        String placeholder = names.of(passage, piece);
                        expansions.putIfAbsent(placeholder.intern(), (WordPart.Expansion) piece.part());
                        return placeholder;
                    }));
        }
        this.placeholders = Map.copyOf(expansions);
        String preamble = preamble(names);
        this.bodyStart = preamble.length();
        this.pieceIndex = body.after(
                preamble.isEmpty() ? NO_PREAMBLE : Passage.implied(preamble, call.offset()), preamble.length());
        this.source = file.embed(preamble + body.text(), this::offsetInFile);
    }

    /** Its positions are those of the file. */
    public Source source() {
        return source;
    }

    public ClientProgram program() {
        return call.program();
    }

    /** Whether a statement only stands for something on the command line. */
    public boolean isImplied(Span statement) {
        return statement.start() < bodyStart;
    }

    /** Of the command that starts the client. */
    public int callOffset() {
        return call.offset();
    }

    /** Where a span of the script is written in the file. Pieces with nothing but quotes between them count as one. */
    public List<Span> inFile(Span span) {
        List<Span> written = new ArrayList<>();
        piecesIn(span).filter(placed -> !placed.passage().word().isImplied()).forEach(placed -> {
            Span own = placed.inFile(span);
            int last = written.size() - 1;
            if (last >= 0 && continues(written.get(last), own)) {
                written.set(last, written.get(last).through(own));
            } else {
                written.add(own);
            }
        });
        return written;
    }

    /** Where the file has commands and other code of the shell's inside the SQL, such as {@code $(date)}. */
    public List<Span> shellCode() {
        return piecesIn(new Span(0, source.text().length()))
                .flatMap(placed -> placed.expansion().stream())
                .filter(expansion -> !(expansion instanceof WordPart.Variable))
                .map(WordPart::span)
                .toList();
    }

    /** Why the text at an offset is unknown, if the shell fills it in. */
    public Optional<String> doubtAt(int offset) {
        PlacedPiece placed = pieceAt(offset);
        return placed.expansion()
                .filter(expansion -> offset < placed.span().end())
                .flatMap(expansion -> placed.piece()
                        .value()
                        .map(value -> (expansion instanceof WordPart.Variable ? expansion.spelling() : "this part")
                                + " " + value.whyUnknown()));
    }

    /** The text around an offset that the client is given in one piece: all of it, or one of several {@code -e}. */
    Span givenAround(int offset) {
        return pieceIndex.between(ClientCall::standsBetweenArguments, offset);
    }

    ClientCall call() {
        return call;
    }

    /** The user's own comments stay, wherever in {@code reach} the edits take them from. */
    Edits withoutNewComments(Edits edits, Span reach) {
        String old = source.text(reach);
        return new Edits(edits.list().stream()
                .map(edit -> new Edit(
                        edit.span(),
                        COMMENT_LINE
                                .matcher(edit.replacement())
                                .replaceAll(line -> old.contains(line.group().strip()) ? "$0" : "")))
                .toList());
    }

    PlacedPiece pieceAt(int offset) {
        return pieceIndex.at(offset);
    }

    /** Those that overlap a span. */
    Stream<PlacedPiece> piecesIn(Span span) {
        return pieceIndex.in(span);
    }

    Optional<WordPart.Expansion> expansionOf(String placeholder) {
        return Optional.ofNullable(placeholders.get(placeholder));
    }

    /** The text after some edits, in a form that does not depend on the names that its placeholders were given. */
    String fingerprint(Edits edits) {
        String body = edits.applyTo(source, new Span(bodyStart, source.text().length()));
        return Escaper.PLACEHOLDER
                .matcher(body)
                .replaceAll(found -> Matcher.quoteReplacement(expansionOf(found.group())
                        .map(expansion -> "\0"
                                + (expansion instanceof WordPart.Variable variable
                                        ? variable.name()
                                        : expansion.spelling())
                                + "\0")
                        .orElse(found.group())));
    }

    private int offsetInFile(int offset) {
        Map.Entry<Integer, Integer> option = offset < bodyStart ? impliedAt.floorEntry(offset) : null;
        return option == null ? pieceAt(offset).offsetInFile(offset) : option.getValue();
    }

    private boolean continues(Span earlier, Span later) {
        return earlier.end() <= later.start()
                && QUOTES.matcher(source.file().text())
                        .region(earlier.end(), later.start())
                        .matches();
    }

    private String preamble(PlaceholderNames names) {
        StringBuilder text = new StringBuilder();
        names.constants().forEach((name, value) -> text.append("set hivevar:" + name + "=" + value + ";\n"));
        call.settings().forEach((key, value) -> {
            impliedAt.put(text.length(), call.settingOffsets().getOrDefault(key, call.offset()));
            text.append(
                    "set " + key + "=" + (PLAIN_VALUE.matcher(value).matches() ? value : names.unknown(key)) + ";\n");
        });
        impliedAt.put(text.length(), call.offset());
        call.database()
                .map(name -> PLAIN_NAME.matcher(name).matches() ? "`" + name + "`" : names.unknown("database"))
                .ifPresent(name -> text.append("use " + name + ";\n"));
        return text.toString();
    }
}
