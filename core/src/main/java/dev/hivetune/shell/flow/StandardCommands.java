package dev.hivetune.shell.flow;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the commands that pass text on do with it. Any other may do anything with what it is given. */
record StandardCommands(ShellVariables variables, WrittenFiles files, TextFlow flow) {
    private static final Set<String> IN_THIS_SHELL = Set.of("eval", "source", ".");
    private static final Set<String> EMPTINESS_TESTS = Set.of("-n", "-z");
    private static final Pattern ECHO_OPTION = Pattern.compile("-[neE]+");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");
    private static final Pattern MAY_START_HIVE =
            Pattern.compile("(?is).*(?:hive|beeline|hql|spark.?sql)[^/]*|\\$\\{.*}");
    private static final Pattern SHELL = Pattern.compile("(?:.*/)?(?:eval|ssh|su|runuser|xargs|(?:ba|k|z|da)?sh)");
    private static final Pattern CALL_OF_HIVE = Pattern.compile(
            "(?i)(?:^|[\\s/;|&{_])(?:hive|beeline|spark\\d*+[_-]sql)\\w*+}?(?:\\s[^\\n]*?)?(?:\\s-e|<<)");
    private static final Pattern SQL =
            Pattern.compile("(?is)\\s*+(?:select|insert|with|from|create|alter|drop|load|use|set|--)\\s.*");

    void run(List<Argument> command, StandardStreams streams) {
        List<Argument> arguments = command.subList(1, command.size());
        Argument program = command.get(0);
        switch (program.sketch()) {
            case "echo" -> {
                if (streams.isRead()) {
                    streams.print(echo(program, arguments));
                }
            }
            case "printf" -> printf(program, arguments, streams);
            case "cat" -> cat(arguments, streams);
            case "tee" -> tee(arguments, streams);
            case "test", "[" -> test(arguments);
            case "logger", ":", "true", "false", "exit" -> {}
            case "unset" -> names(arguments).forEach(name -> variables.set(name, ShellValue.EMPTY));
            case "let" ->
                arguments.forEach(argument -> calculate(argument.word().text()));
            default -> {
                ClientCommand.in(command, flow.aliases())
                        .ifPresentOrElse(
                                client -> client.run(streams.input(), files, flow), () -> other(command, streams));
                streams.print(ShellValue.unknown("is the output of a command", List.of()));
            }
        }
    }

    void calculate(String arithmetic) {
        NAME.matcher(arithmetic)
                .results()
                .forEach(name -> variables.makeUnknown(name.group(), "is a number", List.of()));
    }

    /** Only {@code read -r -d '' name} takes all of its input as it is. Without {@code IFS=} it trims it. */
    void read(List<Argument> arguments, Optional<ShellValue> input, boolean trims) {
        String options = arguments.stream().map(Argument::sketch).collect(joining(" "));
        List<String> names = names(arguments);
        if (input.isPresent() && options.matches("(?:-r -d  |-rd  |-d  -r )\\w+")) {
            String blanks = trims ? " \t\n" : "";
            names.forEach(name ->
                    variables.set(name, input.get().stripped(blanks, true).stripped(blanks, false)));
        } else {
            names.forEach(name -> variables.makeUnknown(
                    name, "is read from input", input.stream().toList()));
        }
    }

    private static ShellValue echo(Argument program, List<Argument> arguments) {
        List<String> options = arguments.stream()
                .map(Argument::sketch)
                .takeWhile(ECHO_OPTION.asMatchPredicate())
                .toList();
        List<ShellValue> texts = new ArrayList<>();
        for (Argument argument : arguments.subList(options.size(), arguments.size())) {
            if (!texts.isEmpty()) {
                texts.add(ShellValue.implied(" ", argument.offset()));
            }
            texts.add(argument.value());
        }
        if (options.stream().noneMatch(option -> option.contains("n"))) {
            texts.add(ShellValue.implied("\n", program.offset()));
        }
        ShellValue text = ShellValue.joined(texts);
        boolean readsEscapes = options.stream().anyMatch(option -> option.contains("e"))
                && text.passages().anyMatch(passage -> passage.has(character -> character == '\\'));
        return readsEscapes
                ? ShellValue.unknown("has backslashes that echo -e replaces", List.of(text))
                : text.echoed();
    }

    private void printf(Argument program, List<Argument> arguments, StandardStreams streams) {
        String format = arguments.isEmpty() ? "" : arguments.get(0).sketch();
        if (format.equals("-v") && arguments.size() > 1) {
            variables.makeUnknown(arguments.get(1).sketch(), "is made by printf", Argument.values(arguments));
        } else if (format.equals("%s") || format.equals("%s\\n")) {
            for (Argument argument : arguments.subList(1, arguments.size())) {
                streams.print(argument.value());
                streams.print(format.equals("%s") ? ShellValue.EMPTY : ShellValue.implied("\n", program.offset()));
            }
        } else {
            streams.print(ShellValue.unknown("is made by printf", Argument.values(arguments)));
        }
    }

    private void cat(List<Argument> arguments, StandardStreams streams) {
        ShellValue input = streams.input().orElse(WrittenFiles.OTHER_FILE);
        if (arguments.isEmpty()) {
            streams.print(input);
        }
        arguments.forEach(path -> streams.print(path.sketch().equals("-") ? input : files.read(path)));
    }

    private void tee(List<Argument> arguments, StandardStreams streams) {
        ShellValue input = streams.input().orElse(WrittenFiles.OTHER_FILE);
        boolean appends =
                arguments.stream().anyMatch(argument -> argument.sketch().equals("-a"));
        arguments.stream()
                .filter(argument -> !argument.sketch().startsWith("-"))
                .flatMap(path -> files.writer(path, appends).stream())
                .forEach(writer -> writer.accept(input));
        streams.print(input);
    }

    /** No rewrite makes a text empty. */
    private void test(List<Argument> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            if (i == 0 || !EMPTINESS_TESTS.contains(arguments.get(i - 1).sketch())) {
                flow.use(arguments.get(i).value(), arguments.get(i).offset());
            }
        }
    }

    private void other(List<Argument> command, StandardStreams streams) {
        Argument program = command.get(0);
        List<ShellValue> given = Stream.concat(Argument.values(command).stream(), streams.input().stream())
                .toList();
        given.forEach(value -> flow.use(value, program.offset()));
        if (IN_THIS_SHELL.contains(program.sketch())) {
            flow.useAll(variables, program.offset());
            variables.forgetTableNames();
        }
        String line = command.stream().map(Argument::sketch).collect(joining(" "));
        Optional<String> shell = command.stream()
                .map(Argument::sketch)
                .filter(SHELL.asMatchPredicate())
                .findFirst();
        if (shell.isPresent()) {
            String input = streams.input().flatMap(ShellValue::sketch).orElse("");
            if (CALL_OF_HIVE.matcher(line + " " + input).find()) {
                flow.addUnfollowed(program.offset(), shell.get() + " hands it to another shell first");
            }
        } else if (program.sketch().equals("-e")) {
            flow.addUnfollowed(
                    program.offset(), "-e starts a command; the line before must end with a backslash and no space");
        } else if (MAY_START_HIVE.matcher(program.sketch()).matches()
                && given.stream().flatMap(value -> value.sketches().stream()).anyMatch(SQL.asMatchPredicate())) {
            flow.addUnfollowed(
                    program.offset(), "it goes to " + program.word().text() + ", which may or may not be Hive");
        }
    }

    private static List<String> names(List<Argument> arguments) {
        return arguments.stream()
                .map(Argument::sketch)
                .filter(NAME.asMatchPredicate())
                .toList();
    }
}
