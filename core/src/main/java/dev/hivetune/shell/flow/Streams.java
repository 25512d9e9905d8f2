package dev.hivetune.shell.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A command's standard input, if the script gives it one, and what it prints. */
record Streams(Optional<Value> input, List<Value> output) {
    static Streams of(Optional<Value> input) {
        return new Streams(input, new ArrayList<>());
    }

    Value printed() {
        return Value.joined(output);
    }

    void printUnknown(List<Value> sources) {
        output.add(Value.unknown("is the output of a command", sources));
    }
}
