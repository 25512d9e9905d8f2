package dev.hivetune.shell.flow;

import dev.hivetune.shell.parse.ShellScript;
import dev.hivetune.shell.parse.UnreadableException;
import dev.hivetune.shell.parse.Word;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where the text of a shell script goes: to Hive, to something else, or out of sight. */
public final class Trace {
    /** Calls multiply in loops and functions, so a short script could otherwise take for ever. */
    private static final long BASE_STEPS = 2_000_000;

    private static final long STEPS_PER_CHARACTER = 20;

    private final List<Call> calls = new ArrayList<>();
    private final Set<Problem> unfollowed = new LinkedHashSet<>();
    private final Map<Span, Integer> otherUses = new HashMap<>();
    private final Set<Value> used = new HashSet<>();
    private long stepsLeft;

    private Trace(int length) {
        this.stepsLeft = BASE_STEPS + STEPS_PER_CHARACTER * length;
    }

    /** Fails with an {@link UnreadableException}. */
    public static Trace of(ShellScript script, int length) {
        Trace trace = new Trace(length);
        new Interpreter(trace).follow(script.body());
        return trace;
    }

    /** A command in a loop or a function may stand here more than once. */
    public List<Call> calls() {
        return List.copyOf(calls);
    }

    /** The places where SQL reaches Hive in a way that cannot be followed, each with the reason. */
    public List<Problem> unfollowed() {
        return List.copyOf(unfollowed);
    }

    /** Where a word's text also goes to something that is neither Hive nor a log. */
    public Optional<Integer> otherUse(Word word) {
        return Optional.ofNullable(otherUses.get(word.span()));
    }

    void add(Call call) {
        for (Passage passage : call.text()) {
            spend(passage.span().end() - passage.span().start(), call.offset());
            passage.pieces()
                    .forEach(piece -> piece.value()
                            .ifPresent(value -> use(value, piece.part().span().start())));
        }
        calls.add(call);
    }

    void lose(int offset, String reason) {
        unfollowed.add(new Problem(Span.at(offset), reason));
    }

    /** The value goes where a change to its text could do anything. */
    void use(Value value, int offset) {
        Deque<Value> pending = new ArrayDeque<>(List.of(value));
        while (!pending.isEmpty()) {
            Value next = pending.remove();
            if (used.add(next)) {
                next.passages()
                        .forEach(passage -> otherUses.putIfAbsent(passage.word().span(), offset));
                next.hiddenSources().forEach(pending::add);
            }
        }
    }

    /** For code that names a variable only when it runs. */
    void useAll(Variables variables, int offset) {
        variables.all().forEach(value -> use(value, offset));
    }

    void spend(long steps, int offset) {
        stepsLeft -= steps + 1;
        if (stepsLeft < 0) {
            throw new UnreadableException(offset, "there are too many ways through it");
        }
    }
}
