package dev.hivetune.shell.flow;

import dev.hivetune.shell.parse.ShellScript;
import dev.hivetune.shell.parse.UnreadableException;
import dev.hivetune.shell.parse.Word;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where the text of a shell script goes: to Hive, to another command, or somewhere that cannot be followed. */
public final class TextFlow {
    /** Calls multiply in loops and functions, so a short script could otherwise take for ever. */
    private static final long BASE_STEPS = 2_000_000;

    private static final long STEPS_PER_CHARACTER = 20;

    /** Each takes about a kilobyte for as long as the file is worked on. */
    private static final int MAX_CALLS = 500_000;

    private final List<ClientCall> calls = new ArrayList<>();
    private final ClientAliases aliases;
    private final Set<FileCall> fileCalls = new LinkedHashSet<>();
    private final Set<Integer> sparkCommands = new HashSet<>();
    private final Set<Problem> unfollowed = new LinkedHashSet<>();
    private final List<ShellScript.Comment> comments = new ArrayList<>();

    /** By where a word starts: one more than the offset of its first other use, or 0. Millions of words may have one. */
    private final int[] otherUses;

    private long stepsLeft;

    private TextFlow(int length, ClientAliases aliases) {
        this.aliases = aliases;
        this.otherUses = new int[length + 1];
        this.stepsLeft = BASE_STEPS + STEPS_PER_CHARACTER * length;
    }

    /** Fails with an {@link UnreadableException}. */
    public static TextFlow of(Source file, ClientAliases aliases) {
        TextFlow flow = new TextFlow(file.text().length(), aliases);
        Interpreter interpreter = new Interpreter(flow);
        flow.comments.addAll(ShellScript.read(file, interpreter::follow));
        interpreter.followUncalledFunctions();
        return flow;
    }

    public List<ShellScript.Comment> comments() {
        return List.copyOf(comments);
    }

    /** A command in a loop or a function may stand here more than once. */
    public List<ClientCall> calls() {
        return List.copyOf(calls);
    }

    /** The places where SQL reaches Hive in a way that cannot be followed, each with the reason. */
    public List<Problem> unfollowed() {
        return List.copyOf(unfollowed);
    }

    /** Where a word's text also goes to something that is neither Hive nor a log. */
    public Optional<Integer> otherUse(Word word) {
        return Optional.of(otherUses[word.span().start()] - 1).filter(offset -> offset >= 0 && !word.isImplied());
    }

    public List<FileCall> fileCalls() {
        return List.copyOf(fileCalls);
    }

    /** The offsets of the commands that start {@code spark-sql}. */
    public Set<Integer> sparkCommands() {
        return Set.copyOf(sparkCommands);
    }

    ClientAliases aliases() {
        return aliases;
    }

    void markSpark(int offset) {
        sparkCommands.add(offset);
    }

    void add(FileCall call) {
        fileCalls.add(call);
    }

    void add(ClientCall call) {
        if (calls.size() == MAX_CALLS) {
            throw UnreadableException.pastLimit(call.offset(), MAX_CALLS, "calls of Hive in a shell script; split it");
        }
        for (Passage passage : call.text()) {
            spend(passage.span().end() - passage.span().start(), call.offset());
            passage.pieces()
                    .forEach(piece -> piece.value()
                            .ifPresent(value -> use(value, piece.part().span().start())));
        }
        calls.add(call);
    }

    void addUnfollowed(int offset, String reason) {
        unfollowed.add(new Problem(Span.at(offset), reason));
    }

    /** The value goes where a change to its text could do anything. */
    void use(ShellValue value, int offset) {
        Deque<ShellValue> pending = new ArrayDeque<>(List.of(value));
        while (!pending.isEmpty()) {
            ShellValue next = pending.remove();
            if (next.markUsed()) {
                next.passages()
                        .map(Passage::word)
                        .filter(word ->
                                !word.isImplied() && otherUses[word.span().start()] == 0)
                        .forEach(word -> otherUses[word.span().start()] = offset + 1);
                next.hiddenSources().forEach(pending::add);
            }
        }
    }

    /** For code that names a variable only when it runs. */
    void useAll(ShellVariables variables, int offset) {
        variables.expose().forEach(value -> use(value, offset));
    }

    void spend(long steps, int offset) {
        stepsLeft -= steps + 1;
        if (stepsLeft < 0) {
            throw new UnreadableException(offset, "it has too many branches, loops and function calls to follow");
        }
    }
}
