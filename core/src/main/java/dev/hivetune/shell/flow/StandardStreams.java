package dev.hivetune.shell.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A command's standard input, if the script gives it one, and what it prints. */
final class StandardStreams {
    private final Optional<ShellValue> input;
    private final List<ShellValue> output = new ArrayList<>();

    /** What goes to the terminal or a log is not kept, since a long script prints a lot. */
    private final boolean isRead;

    private StandardStreams(Optional<ShellValue> input, boolean isRead) {
        this.input = input;
        this.isRead = isRead;
    }

    static StandardStreams read(Optional<ShellValue> input) {
        return new StandardStreams(input, true);
    }

    static StandardStreams unread(Optional<ShellValue> input) {
        return new StandardStreams(input, false);
    }

    Optional<ShellValue> input() {
        return input;
    }

    boolean isRead() {
        return isRead;
    }

    void print(ShellValue text) {
        if (isRead) {
            output.add(text);
        }
    }

    ShellValue printed() {
        return ShellValue.joined(output);
    }

    /** What the work prints comes in an order that nobody knows beforehand. */
    void inAnyOrder(Runnable work) {
        int start = output.size();
        work.run();
        List<ShellValue> added = output.subList(start, output.size());
        if (!added.isEmpty()) {
            ShellValue unknown = ShellValue.unknown("is printed in a loop or under a condition", added);
            added.clear();
            output.add(unknown);
        }
    }
}
