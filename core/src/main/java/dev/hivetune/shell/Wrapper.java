package dev.hivetune.shell;

import dev.hivetune.shell.flow.Call;
import dev.hivetune.shell.flow.Passage;
import dev.hivetune.shell.flow.Trace;
import dev.hivetune.shell.parse.Command;
import dev.hivetune.shell.parse.Part;
import dev.hivetune.shell.parse.Quoting;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A shell script, and the HiveQL that it gives to {@code hive} or {@code beeline}. */
public final class Wrapper {
    private static final Pattern FILE_NAME = Pattern.compile("(?is).*\\.(?:ba|k)?sh");
    private static final Pattern SHEBANG = Pattern.compile("\uFEFF?#![^\\n]*?[/ ](?:ba|da|k)?sh\\b");
    private static final Pattern MENTION = Pattern.compile("(?i)hive|beeline|hql");
    private static final Pattern QUOTED_NAME = Pattern.compile("`(?!(?:hostname|pwd|whoami|uuidgen)`)[\\p{L}\\w.]++`");

    private final Source file;
    private final List<ShellScript.Comment> comments;
    private final Trace trace;
    private final List<EmbeddedScript> scripts;
    private final List<Problem> unfollowed = new ArrayList<>();

    /** For each word, the passages of it in all the scripts. */
    private final Map<Span, List<Passage>> uses = new HashMap<>();

    private Wrapper(Source file, ShellScript shell) {
        this.file = file;
        this.comments = shell.comments();
        this.trace = Trace.of(shell, file.text().length());
        record Origin(String text, List<Span> passages) {}
        Map<Origin, EmbeddedScript> distinct = new LinkedHashMap<>();
        for (Call call : trace.calls()) {
            List<Problem> mistakes = mistakenBackticks(call);
            unfollowed.addAll(mistakes);
            if (mistakes.isEmpty() && !call.text().isEmpty()) {
                EmbeddedScript script = new EmbeddedScript(file, call);
                List<Span> spans = call.text().stream().map(Passage::span).toList();
                distinct.putIfAbsent(new Origin(script.source().text(), spans), script);
            } else {
                count(call.text());
            }
        }
        this.scripts = List.copyOf(distinct.values());
        scripts.forEach(script -> count(script.passages()));
        unfollowed.addAll(trace.unfollowed());
    }

    /** By its name, or by its first line. */
    public static boolean isOne(Source file) {
        return FILE_NAME.matcher(file.name()).matches()
                || SHEBANG.matcher(file.text()).lookingAt();
    }

    /** Never fails: a file that makes no sense has no scripts, and says so in {@link #unfollowed}. */
    public static Wrapper read(Source file) {
        ShellScript empty = new ShellScript(Command.NOTHING, List.of());
        try {
            return new Wrapper(file, MENTION.matcher(file.text()).find() ? ShellScript.parse(file) : empty);
        } catch (UnreadableException e) {
            Wrapper unread = new Wrapper(file, empty);
            unread.unfollowed.add(
                    new Problem(Span.at(e.offset()), "the shell script cannot be read, since " + e.getMessage()));
            return unread;
        }
    }

    /** Each text that Hive may be given, once. */
    public List<EmbeddedScript> scripts() {
        return scripts;
    }

    /** The places where SQL reaches Hive in a way that cannot be followed, each with the reason. */
    public List<Problem> unfollowed() {
        return List.copyOf(unfollowed);
    }

    public List<ShellScript.Comment> comments() {
        return comments;
    }

    /** {@code extent} is the text that the edits depend on. The same text may be in other scripts: see {@link #uses}. */
    public WriteBack write(EmbeddedScript script, Span extent, Edits edits) {
        Slot slot = script.slotAt(extent.start());
        Optional<Integer> otherUse = trace.otherUse(slot.passage().word());
        if (otherUse.isPresent()) {
            return new WriteBack.Refused(
                    "line " + file.position(otherUse.get()).line() + " uses this text too, in another way");
        }
        Edits suited = script.suited(edits);
        if (script.isCutShortBy(suited)) {
            return new WriteBack.Refused("it adds a comment, and beeline -e in Hive 2 drops all that follows one");
        }
        Span reach = edits.list().stream().map(Edit::span).reduce(extent, Span::hull);
        return new PassageEditor(script, slot, reach).write(suited);
    }

    /** How often the text that a write-back changes reaches Hive, in this script and the others. */
    public long uses(EmbeddedScript script, Span extent, WriteBack.Written written) {
        Span word = script.slotAt(extent.start()).passage().word().span();
        return uses.getOrDefault(word, List.of()).stream()
                .filter(passage -> passage.span().start() <= written.reach().end()
                        && written.reach().start() <= passage.span().end())
                .count();
    }

    /** Whether the edited file, read afresh, gives Hive the edited script. */
    public boolean readsBack(EmbeddedScript script, Edits edits, WriteBack.Written written) {
        Wrapper after = read(new Source(file.name(), written.edits().applyTo(file)));
        String expected = script.fingerprint(script.suited(edits));
        return after.scripts.size() == scripts.size()
                && after.scripts.stream()
                        .anyMatch(
                                other -> other.fingerprint(new Edits(List.of())).equals(expected));
    }

    private void count(List<Passage> text) {
        text.forEach(passage -> uses.computeIfAbsent(passage.word().span(), word -> new ArrayList<>())
                .add(passage));
    }

    /** A name in backticks that the author forgot to escape. What Hive gets instead is anyone's guess. */
    private static List<Problem> mistakenBackticks(Call call) {
        return call.text().stream()
                .flatMap(passage -> passage.pieces().stream())
                .map(Passage.Piece::part)
                .flatMap(part -> part instanceof Part.Substitution command
                                && command.quoting() != Quoting.NONE
                                && QUOTED_NAME.matcher(command.spelling()).matches()
                        ? Stream.of(new Problem(
                                command.span(),
                                "the shell runs " + command.spelling() + " as a command; if it is a name, write "
                                        + command.spelling().replace("`", "\\`")))
                        : Stream.empty())
                .toList();
    }
}
