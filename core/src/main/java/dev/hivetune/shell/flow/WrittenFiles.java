package dev.hivetune.shell.flow;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The files that a script writes, so that SQL can be followed through one to {@code hive -f}. */
record WrittenFiles(ShellVariables variables, TextFlow flow) {
    /** Of a file that the script has not written. If that is a script, it is checked as a file. */
    static final ShellValue OTHER_FILE = ShellValue.unknown("is read from another file", List.of());

    private static final Pattern LOG =
            Pattern.compile("(?is)(?!.*[hs]ql)(?:.*\\.(?:log|out|err)|.*log\\w*+}|/dev/(?:null|std\\w++|tty))");

    ShellValue read(Argument path) {
        return path.word().text().startsWith("<(")
                ? ShellValue.unknown("is the output of a command", List.of(path.value()))
                : variables.find(key(path)).orElse(OTHER_FILE);
    }

    /** Anyone may read a file, so its text counts as used. Empty for a log, which nothing depends on. */
    Optional<Consumer<ShellValue>> writer(Argument path, boolean appends) {
        return LOG.matcher(path.sketch()).matches()
                ? Optional.empty()
                : Optional.of(text -> {
                    flow.use(text, path.offset());
                    ShellValue before = appends ? variables.find(key(path)).orElse(ShellValue.EMPTY) : ShellValue.EMPTY;
                    variables.set(key(path), ShellValue.joined(List.of(before, text)));
                });
    }

    /** No variable has such a name. */
    private static String key(Argument path) {
        return "> " + path.sketch();
    }
}
