package dev.hivetune.shell.flow;

import static java.util.Objects.requireNonNull;

import dev.hivetune.shell.parse.Command;
import dev.hivetune.shell.parse.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Walks every way through a script: each branch, each loop twice, and each function wherever it is called. */
final class Interpreter {
    private static final int MAX_CALL_DEPTH = 50;
    private static final int STEPS_PER_COMMAND = 30;
    private static final int STEPS_PER_VARIABLE = 4;
    private static final Set<String> DECLARATIONS = Set.of("export", "local", "declare", "typeset", "readonly");

    /** One call of a function. {@code hidden} is what its local variables held outside it. */
    private record Frame(
            String function,
            int branches,
            int depth,
            Map<String, Optional<ShellValue>> hidden,
            List<ShellVariables.State> exits) {}

    private final TextFlow flow;
    private final ShellVariables variables = new ShellVariables();
    private final Expander expander;
    private final WrittenFiles files;
    private final StandardCommands programs;
    private final Map<String, Command> functions = new LinkedHashMap<>();
    private final Set<String> called = new HashSet<>();
    private final Deque<Frame> frames = new ArrayDeque<>();

    /** How many branches and loops enclose the command. */
    private int branches;

    /** Of the last simple command. */
    private int offset;

    /** What a command substitution would read: the input of the command that it stands in. */
    private Optional<ShellValue> inheritedInput = Optional.empty();

    Interpreter(TextFlow flow) {
        this.flow = flow;
        this.expander = new Expander(variables, flow, this::outputOf);
        this.files = new WrittenFiles(variables, flow);
        this.programs = new StandardCommands(variables, files, flow);
    }

    void follow(Command command) {
        run(command, StandardStreams.unread(Optional.empty()));
    }

    /** Others may call them, by "$1" or after sourcing the file. Later functions tend to call earlier ones. */
    void followUncalledFunctions() {
        List<String> names = new ArrayList<>(functions.keySet());
        Collections.reverse(names);
        for (String name : names) {
            if (!called.contains(name)) {
                variables.inIsolation(() -> call(name, List.of(), StandardStreams.unread(Optional.empty())));
            }
        }
    }

    private void run(Command command, StandardStreams streams) {
        if (command instanceof Command.Simple simple) {
            inheritedInput = streams.input();
            simple(simple.words(), streams);
        } else if (command instanceof Command.Sequence sequence) {
            sequence.steps().forEach(step -> run(step, streams));
        } else if (command instanceof Command.Choice choice) {
            conditionally(streams, () -> choose(choice.branches(), streams));
        } else if (command instanceof Command.Loop loop) {
            conditionally(streams, () -> loop(loop, streams));
        } else if (command instanceof Command.Pipeline pipeline) {
            pipe(pipeline.stages(), streams);
        } else if (command instanceof Command.Subshell subshell) {
            variables.inIsolation(() -> run(subshell.body(), streams));
        } else if (command instanceof Command.Definition definition) {
            functions.put(definition.name(), definition.body());
        } else if (command instanceof Command.Arithmetic arithmetic) {
            programs.calculate(arithmetic.text());
        } else if (command instanceof Command.Redirected redirected) {
            redirect(redirected, streams);
        }
    }

    private void conditionally(StandardStreams streams, Runnable work) {
        branches++;
        streams.inAnyOrder(work);
        branches--;
    }

    private void choose(List<Command> choices, StandardStreams streams) {
        List<ShellVariables.State> outcomes = new ArrayList<>();
        for (Command choice : choices) {
            outcomes.add(charged(variables.inIsolation(() -> run(choice, streams))));
        }
        variables.merge(outcomes);
    }

    private ShellVariables.State charged(ShellVariables.State changes) {
        flow.spend((long) STEPS_PER_VARIABLE * changes.values().size(), offset);
        return changes;
    }

    /** The first round, and then one that stands for all the later ones. */
    private void loop(Command.Loop loop, StandardStreams streams) {
        List<ShellValue> items = loop.items().isEmpty()
                ? Argument.values(expander.positional())
                : Argument.values(expander.arguments(loop.items()));
        for (int round = 0; round < 2; round++) {
            loop.variable()
                    .ifPresent(name -> variables.set(
                            name,
                            !items.isEmpty() && items.stream().allMatch(ShellValue::looksLikeSql)
                                    ? ShellValue.either(items)
                                    : ShellValue.unknown("takes the values of a loop", items)));
            variables.repeatedly(() -> run(loop.body(), streams));
        }
    }

    private void pipe(List<Command> stages, StandardStreams streams) {
        Optional<ShellValue> input = streams.input();
        for (Command stage : stages) {
            StandardStreams own = StandardStreams.read(input);
            variables.inIsolation(() -> run(stage, own));
            input = Optional.of(own.printed());
        }
        input.ifPresent(streams::print);
    }

    private void redirect(Command.Redirected command, StandardStreams streams) {
        Optional<ShellValue> input = streams.input();
        Optional<Consumer<ShellValue>> reader = streams.isRead() ? Optional.of(streams::print) : Optional.empty();
        for (Command.Redirection redirection : command.redirections()) {
            Word word = redirection.target().get();
            Argument target = Argument.of(word, expander.value(word));
            switch (redirection.kind()) {
                case DOCUMENT -> input = Optional.of(target.value());
                case STRING ->
                    input = Optional.of(
                            ShellValue.joined(List.of(target.value(), ShellValue.implied("\n", target.offset()))));
                case READ -> input = Optional.of(files.read(target));
                case WRITE -> reader = files.writer(target, false);
                case APPEND -> reader = files.writer(target, true);
                case LOG -> reader = Optional.empty();
                case OTHER -> flow.use(target.value(), target.offset());
            }
        }
        StandardStreams inner = reader.isPresent() ? StandardStreams.read(input) : StandardStreams.unread(input);
        run(command.body(), inner);
        reader.ifPresent(destination -> destination.accept(inner.printed()));
    }

    private ShellValue outputOf(Command command) {
        Optional<ShellValue> input = inheritedInput;
        StandardStreams streams = StandardStreams.read(input);
        variables.inIsolation(() -> run(command, streams));
        inheritedInput = input;
        return streams.printed();
    }

    private void simple(List<Word> words, StandardStreams streams) {
        List<Word.Assignment> assignments = words.stream()
                .map(Word::assignment)
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .toList();
        List<Word> rest = words.subList(assignments.size(), words.size());
        if (rest.isEmpty()) {
            assignments.forEach(this::assign);
            return;
        }
        int start = rest.get(0).span().start();
        offset = start;
        flow.spend(STEPS_PER_COMMAND, start);
        assignments.forEach(assignment -> flow.use(expander.value(assignment.value()), start));
        if (DECLARATIONS.contains(rest.get(0).text())) {
            declare(rest.get(0).text(), rest.subList(1, rest.size()));
            return;
        }
        List<Argument> command = expander.arguments(rest);
        if (!command.isEmpty()) {
            boolean setsSeparators = assignments.stream()
                    .anyMatch(assignment -> assignment.name().equals("IFS"));
            dispatch(command, streams, setsSeparators);
        }
    }

    private void dispatch(List<Argument> command, StandardStreams streams, boolean setsSeparators) {
        String name = command.get(0).sketch();
        List<Argument> arguments = command.subList(1, command.size());
        if (functions.containsKey(name)
                && frames.size() < MAX_CALL_DEPTH
                && frames.stream().noneMatch(frame -> frame.function().equals(name))) {
            call(name, arguments, streams);
        } else if (name.equals("return") && !frames.isEmpty()) {
            frames.element()
                    .exits()
                    .add(charged(variables.changedSince(frames.element().depth())));
        } else if (name.equals("shift")) {
            shift(arguments);
        } else if (name.equals("read")) {
            programs.read(arguments, streams.input(), !setsSeparators);
        } else {
            programs.run(command, streams);
        }
    }

    private void assign(Word.Assignment assignment) {
        String name = assignment.name();
        ShellValue value = expander.value(assignment.value());
        if (assignment.element()) {
            variables.makeUnknown(name, "is an array", List.of(value));
        } else {
            ShellValue before = assignment.appends() ? variables.find(name).orElse(ShellValue.EMPTY) : ShellValue.EMPTY;
            variables.set(name, assignment.appends() ? ShellValue.joined(List.of(before, value)) : value);
        }
    }

    /** Any program that the script starts may read what it exports. */
    private void declare(String keyword, List<Word> words) {
        boolean converts = words.stream().anyMatch(word -> word.text().matches("-(?!r$)\\w+"));
        for (Word word : words) {
            Optional<Word.Assignment> assignment = word.assignment();
            String name = assignment.map(Word.Assignment::name).orElse(word.text());
            if (!frames.isEmpty() && !keyword.equals("export") && !keyword.equals("readonly")) {
                frames.element().hidden().putIfAbsent(name, variables.find(name));
                if (assignment.isEmpty()) {
                    variables.set(name, ShellValue.EMPTY);
                }
            }
            assignment.ifPresent(this::assign);
            if (converts) {
                variables.makeUnknown(name, "is declared with options", List.of());
            }
            if (converts || keyword.equals("export")) {
                flow.use(variables.get(name), word.span().start());
            }
        }
    }

    private void call(String name, List<Argument> arguments, StandardStreams streams) {
        called.add(name);
        List<Argument> outer = expander.positional();
        Frame frame = new Frame(name, branches, variables.depth(), new HashMap<>(), new ArrayList<>());
        expander.setPositional(arguments);
        frames.push(frame);
        frame.exits().add(charged(variables.inIsolation(() -> run(requireNonNull(functions.get(name)), streams))));
        frames.pop();
        expander.setPositional(outer);

        variables.merge(frame.exits());
        frame.hidden().forEach(variables::restore);
    }

    private void shift(List<Argument> count) {
        List<Argument> positional = expander.positional();
        if (count.isEmpty() && !positional.isEmpty() && frames.element().branches() == branches) {
            expander.setPositional(positional.subList(1, positional.size()));
        } else {
            positional.forEach(argument -> flow.use(argument.value(), offset));
            expander.setPositional(List.of());
        }
    }
}
