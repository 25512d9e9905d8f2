package dev.hivetune.shell.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A command's standard input, if the script gives it one, and what it prints. */
final class Streams {
    private final Optional<Value> input;
    private final List<Value> output = new ArrayList<>();

    /** What goes to the terminal or a log is not kept, since a long script prints a lot. */
    private final boolean isRead;

    private Streams(Optional<Value> input, boolean isRead) {
        this.input = input;
        this.isRead = isRead;
    }

    static Streams read(Optional<Value> input) {
        return new Streams(input, true);
    }

    static Streams unread(Optional<Value> input) {
        return new Streams(input, false);
    }

    Optional<Value> input() {
        return input;
    }

    boolean isRead() {
        return isRead;
    }

    void print(Value text) {
        if (isRead) {
            output.add(text);
        }
    }

    Value printed() {
        return Value.joined(output);
    }

    /** What the work prints comes in an order that nobody knows beforehand. */
    void inAnyOrder(Runnable work) {
        int start = output.size();
        work.run();
        List<Value> added = output.subList(start, output.size());
        if (!added.isEmpty()) {
            Value unknown = Value.unknown("is printed in a loop or under a condition", added);
            added.clear();
            output.add(unknown);
        }
    }
}
