package dev.hivetune.shell;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.shell.client.Clients;
import dev.hivetune.shell.flow.ClientAliases;
import dev.hivetune.shell.flow.ClientCall;
import dev.hivetune.shell.flow.ClientProgram;
import dev.hivetune.shell.flow.FileCall;
import dev.hivetune.shell.flow.Passage;
import dev.hivetune.shell.flow.TextFlow;
import dev.hivetune.shell.parse.ShellScript;
import dev.hivetune.shell.parse.UnreadableException;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A shell script, and the SQL that it gives to {@code hive}, {@code beeline} or {@code spark-sql}. */
public final class Wrapper {
    private static final Pattern FILE_NAME = Pattern.compile("(?is).*\\.(?:ba|k)?sh");
    private static final Pattern SHEBANG = Pattern.compile("\uFEFF?#![^\\n]*?[/ ](?:ba|da|k)?sh\\b");
    private static final Pattern MENTION = Pattern.compile("(?i)hive|beeline|hql|spark");

    private record ClientInput(EmbeddedScript script, Span span) {}

    private final Source file;
    private final List<ShellScript.Comment> comments;
    private final List<EmbeddedScript> scripts;
    private final List<Problem> unfollowed;
    private final ClientAliases aliases;
    private final List<FileCall> fileCalls;
    private final Set<Integer> sparkCommands;
    private final Optional<Problem> refusal;

    /** For each word, the passages of it in all the scripts. */
    private final Map<Span, List<Passage>> uses = new HashMap<>();

    /** For those of these words that also go elsewhere, the offset of that use. */
    private final Map<Span, Integer> otherUses = new HashMap<>();

    private final Map<ClientInput, Clients> clients = new HashMap<>();

    private Wrapper(Source file, List<Problem> unfollowed, Optional<Problem> refusal) {
        this.file = file;
        this.comments = List.of();
        this.scripts = List.of();
        this.unfollowed = unfollowed;
        this.refusal = refusal;
        this.aliases = ClientAliases.NONE;
        this.fileCalls = List.of();
        this.sparkCommands = Set.of();
    }

    private Wrapper(Source file, TextFlow flow, ClientAliases aliases) {
        this.aliases = aliases;
        this.fileCalls = flow.fileCalls();
        this.sparkCommands = flow.sparkCommands();
        this.file = file;
        this.comments = flow.comments();
        this.refusal = Optional.empty();
        record Origin(String text, List<Span> passages, ClientProgram program, ClientCall.Channel channel) {}
        Map<Origin, EmbeddedScript> distinct = new LinkedHashMap<>();
        List<Problem> problems = new ArrayList<>();
        for (ClientCall call : flow.calls()) {
            List<Problem> mistakes = ShellMistakes.in(call);
            problems.addAll(mistakes);
            if (mistakes.isEmpty() && !call.text().isEmpty()) {
                EmbeddedScript script = new EmbeddedScript(file, call);
                List<Span> spans = call.text().stream().map(Passage::span).toList();
                distinct.putIfAbsent(new Origin(script.source().text(), spans, call.program(), call.channel()), script);
            } else {
                recordUses(call.text(), flow);
            }
        }
        this.scripts = List.copyOf(distinct.values());
        scripts.forEach(script -> recordUses(script.call().text(), flow));
        problems.addAll(flow.unfollowed());
        this.unfollowed = List.copyOf(problems);
    }

    /** By its name, or by its first line. */
    public static boolean isOne(Source file) {
        return FILE_NAME.matcher(file.name()).matches()
                || SHEBANG.matcher(file.text()).lookingAt();
    }

    /** Never fails: a file that cannot be read has no scripts, and says why in {@link #unfollowed} or {@link #refusal}. */
    public static Wrapper read(Source file) {
        return read(file, ClientAliases.NONE);
    }

    public static Wrapper read(Source file, ClientAliases aliases) {
        try {
            return MENTION.matcher(file.text()).find() || aliases.occurIn(file.text())
                    ? new Wrapper(file, TextFlow.of(file, aliases), aliases)
                    : new Wrapper(file, List.of(), Optional.empty());
        } catch (UnreadableException e) {
            return e.isPastLimit()
                    ? new Wrapper(file, List.of(), Optional.of(e.problem()))
                    : new Wrapper(file, List.of(e.problem()), Optional.empty());
        }
    }

    /** The limit that the file is past. */
    public Optional<Problem> refusal() {
        return refusal;
    }

    /** Each text that Hive may be given, once. */
    public List<EmbeddedScript> scripts() {
        return scripts;
    }

    /** The places where SQL reaches Hive in a way that cannot be followed, each with the reason. */
    public List<Problem> unfollowed() {
        return unfollowed;
    }

    /** Whether one of the {@link #unfollowed} is at a call of {@code spark-sql}. */
    public boolean isForSpark(Problem unfollowed) {
        return sparkCommands.contains(unfollowed.span().start());
    }

    /** The other files that it has a client run. */
    public List<FileCall> fileCalls() {
        return fileCalls;
    }

    public List<ShellScript.Comment> comments() {
        return comments;
    }

    /**
     * The same text may be in other scripts: see {@link #uses}.
     *
     * @param extent the text that the edits depend on
     * @param dialect that of the Hive that the script is meant for
     */
    public WriteBack write(EmbeddedScript script, Span extent, Edits edits, Dialect dialect) {
        WriteBack whole = spell(script, extent, edits);
        if (whole instanceof WriteBack.Refused
                || objection(script, edits, dialect).isEmpty()) {
            return whole;
        }
        Edits plain = script.withoutNewComments(edits, edits.hull(extent));
        return objection(script, plain, dialect)
                .<WriteBack>map(WriteBack.Refused::new)
                .orElseGet(() -> spell(script, extent, plain));
    }

    /** As the shell must have it, whatever the client makes of it. */
    WriteBack spell(EmbeddedScript script, Span extent, Edits edits) {
        PlacedPiece placed = script.pieceAt(extent.start());
        Integer otherUse = otherUses.get(placed.passage().word().span());
        return otherUse == null
                ? new PassageEditor(script, placed, edits.hull(extent)).write(edits)
                : new WriteBack.Refused(
                        "line " + file.position(otherUse).line() + " uses this text too, in another way");
    }

    /** How often the text that a write-back changes reaches Hive, in this script and the others. */
    public long uses(Span extent, WriteBack.Written written) {
        Span word = written.script().pieceAt(extent.start()).passage().word().span();
        return uses.getOrDefault(word, List.of()).stream()
                .filter(passage -> passage.span().start() <= written.reach().end()
                        && written.reach().start() <= passage.span().end())
                .count();
    }

    /**
     * Makes changes that do not overlap and reads the file afresh. Returns the scripts that Hive then gets as was meant.
     * Each change is a list of the same edits of the file, as each script that holds the text sees them.
     */
    public Set<EmbeddedScript> readBack(List<List<WriteBack.Written>> changes) {
        Edits inFile = new Edits(changes.stream()
                .flatMap(change -> change.get(0).edits().list().stream())
                .toList());
        List<EmbeddedScript> after = read(new Source(file.name(), inFile.applyTo(file)), aliases).scripts;
        Set<String> given = after.stream()
                .map(script -> script.fingerprint(new Edits(List.of())))
                .collect(toSet());
        Map<EmbeddedScript, List<Edit>> meant = new HashMap<>();
        changes.stream()
                .flatMap(List::stream)
                .forEach(written -> meant.computeIfAbsent(written.script(), first -> new ArrayList<>())
                        .addAll(written.meant().list()));
        return meant.entrySet().stream()
                .filter(entry -> after.size() == scripts.size()
                        && given.contains(entry.getKey().fingerprint(new Edits(entry.getValue()))))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    /** Why a client would not read the edited script as it reads this one. */
    private Optional<String> objection(EmbeddedScript script, Edits edits, Dialect dialect) {
        Span changed = edits.hull(edits.list().get(0).span());
        Span span = script.givenAround(changed.start());
        return clients.computeIfAbsent(
                        new ClientInput(script, span),
                        first -> new Clients(script.call(), script.source().text(span)))
                .objection(
                        new Edit(
                                new Span(changed.start() - span.start(), changed.end() - span.start()),
                                edits.applyTo(script.source(), changed)),
                        dialect);
    }

    private void recordUses(List<Passage> text, TextFlow flow) {
        for (Passage passage : text) {
            Span word = passage.word().span();
            uses.computeIfAbsent(word, first -> new ArrayList<>(1)).add(passage);
            flow.otherUse(passage.word()).ifPresent(offset -> otherUses.put(word, offset));
        }
    }
}
