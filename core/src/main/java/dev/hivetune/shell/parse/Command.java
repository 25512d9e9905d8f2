package dev.hivetune.shell.parse;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A command, reduced to the order in which its words may be used. */
public sealed interface Command {
    Command NOTHING = new Sequence(List.of());

    /** Assignments come first among the words. */
    record Simple(List<Word> words) implements Command {}

    record Sequence(List<Command> steps) implements Command {}

    /** Exactly one branch runs. */
    record Choice(List<Command> branches) implements Command {}

    /** The body runs any number of times, with {@code variable} set to each of {@code items} if it is a for loop. */
    record Loop(Optional<String> variable, List<Word> items, Command body) implements Command {}

    record Pipeline(List<Command> stages) implements Command {}

    /** Its assignments are lost when it ends. */
    record Subshell(Command body) implements Command {}

    record Definition(String name, Command body) implements Command {}

    /** {@code ((…))}, which may assign any variable that it names. */
    record Arithmetic(String text) implements Command {}

    record Redirected(Command body, List<Redirection> redirections) implements Command {}

    /** The body of a here-document is known only once its line has ended, so the target is supplied late. */
    record Redirection(Kind kind, Supplier<Word> target) {
        public enum Kind {
            DOCUMENT,
            STRING,
            READ,
            WRITE,
            APPEND,
            /** Of standard output to standard error. */
            LOG,
            /** Of any other stream. */
            OTHER
        }
    }

    static Command optional(Command command) {
        return new Choice(List.of(command, NOTHING));
    }
}
