package dev.hivetune.shell.flow;

import dev.hivetune.shell.parse.Word;
import java.util.List;

/** What a command is given. {@code sketch} is enough of it to tell a program or an option by. */
record Argument(Word word, Value value, String sketch) {
    static Argument of(Word word, Value value) {
        return new Argument(
                word, value, value.sketch().orElseGet(() -> "${" + word.text().replaceAll("[${}]", "") + "}"));
    }

    int offset() {
        return word.span().start();
    }

    static List<Value> values(List<Argument> arguments) {
        return arguments.stream().map(Argument::value).toList();
    }
}
