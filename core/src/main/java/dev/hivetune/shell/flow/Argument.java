package dev.hivetune.shell.flow;

import dev.hivetune.shell.parse.Word;
import java.util.List;
import java.util.regex.Pattern;

/** What a command is given. {@code sketch} is enough of it to tell a program or an option by. */
record Argument(Word word, ShellValue value, String sketch) {
    private static final Pattern BRACES = Pattern.compile("[${}]");

    static Argument of(Word word, ShellValue value) {
        String sketch = value.sketch()
                .filter(text -> !Passage.isUnknown(text))
                .orElseGet(() -> "${" + BRACES.matcher(word.text()).replaceAll("") + "}");
        return new Argument(word, value, sketch);
    }

    static Argument implied(String text, int offset) {
        return new Argument(Word.implied(text, offset), ShellValue.implied(text, offset), text);
    }

    int offset() {
        return word.span().start();
    }

    static List<ShellValue> values(List<Argument> arguments) {
        return arguments.stream().map(Argument::value).toList();
    }
}
