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
    private static final int STEPS_PER_COMMAND = 50;
    private static final Set<String> DECLARATIONS = Set.of("export", "local", "declare", "typeset", "readonly");

    /** One call of a function. {@code hidden} is what its local variables held outside it. */
    private record Frame(
            String function, int branches, Map<String, Optional<Value>> hidden, List<Map<String, Value>> exits) {}

    private final Trace trace;
    private final Variables variables = new Variables();
    private final Expander expander;
    private final WrittenFiles files;
    private final Programs programs;
    private final Map<String, Command> functions = new LinkedHashMap<>();
    private final Set<String> called = new HashSet<>();
    private final Deque<Frame> frames = new ArrayDeque<>();

    /** How many branches and loops enclose the command. */
    private int branches;

    /** What a command substitution would read: the input of the command that it stands in. */
    private Optional<Value> inheritedInput = Optional.empty();

    Interpreter(Trace trace) {
        this.trace = trace;
        this.expander = new Expander(variables, trace, this::outputOf);
        this.files = new WrittenFiles(variables, trace);
        this.programs = new Programs(variables, files, trace);
    }

    void follow(Command script) {
        run(script, Streams.of(Optional.empty()));
        // Others may call the rest, by "$1" or after sourcing the file. Later functions tend to call earlier ones.
        List<String> names = new ArrayList<>(functions.keySet());
        Collections.reverse(names);
        for (String name : names) {
            if (!called.contains(name)) {
                variables.aside(() -> call(name, List.of(), Streams.of(Optional.empty())));
            }
        }
    }

    private void run(Command command, Streams streams) {
        if (command instanceof Command.Simple simple) {
            inheritedInput = streams.input();
            simple(simple.words(), streams);
        } else if (command instanceof Command.Sequence sequence) {
            sequence.steps().forEach(step -> run(step, streams));
        } else if (command instanceof Command.Choice choice) {
            uncertain(
                    streams,
                    inner -> variables.merge(choice.branches().stream()
                            .map(branch -> variables.aside(() -> run(branch, inner)))
                            .toList()));
        } else if (command instanceof Command.Loop loop) {
            uncertain(streams, inner -> loop(loop, inner));
        } else if (command instanceof Command.Pipeline pipeline) {
            pipe(pipeline.stages(), streams);
        } else if (command instanceof Command.Subshell subshell) {
            variables.aside(() -> run(subshell.body(), streams));
        } else if (command instanceof Command.Definition definition) {
            functions.put(definition.name(), definition.body());
        } else if (command instanceof Command.Arithmetic arithmetic) {
            programs.calculate(arithmetic.text());
        } else if (command instanceof Command.Redirected redirected) {
            redirect(redirected, streams);
        }
    }

    /** What is printed in a branch or a loop comes in an order that nobody knows beforehand. */
    private void uncertain(Streams streams, Consumer<Streams> work) {
        Streams inner = Streams.of(streams.input());
        branches++;
        work.accept(inner);
        branches--;
        if (!inner.output().isEmpty()) {
            streams.output().add(Value.unknown("is printed in a loop or under a condition", inner.output()));
        }
    }

    /** The first round, and then one that stands for all the later ones. */
    private void loop(Command.Loop loop, Streams streams) {
        List<Value> items = loop.items().isEmpty()
                ? Argument.values(expander.positional())
                : Argument.values(expander.arguments(loop.items()));
        for (int round = 0; round < 2; round++) {
            loop.variable()
                    .ifPresent(name -> variables.set(
                            name,
                            !items.isEmpty() && items.stream().allMatch(Value::isProse)
                                    ? Value.either(items)
                                    : Value.unknown("takes the values of a loop", items)));
            Map<String, Value> before = variables.snapshot();
            run(loop.body(), streams);
            variables.obscureChangesSince(before);
        }
    }

    private void pipe(List<Command> stages, Streams streams) {
        Optional<Value> input = streams.input();
        for (Command stage : stages) {
            Streams own = Streams.of(input);
            variables.aside(() -> run(stage, own));
            input = Optional.of(own.printed());
        }
        input.ifPresent(streams.output()::add);
    }

    private void redirect(Command.Redirected command, Streams streams) {
        Optional<Value> input = streams.input();
        Consumer<Value> destination = streams.output()::add;
        for (Command.Redirection redirection : command.redirections()) {
            Word word = redirection.target().get();
            Argument target = Argument.of(word, expander.value(word));
            switch (redirection.kind()) {
                case DOCUMENT -> input = Optional.of(target.value());
                case STRING ->
                    input = Optional.of(Value.joined(List.of(target.value(), Value.implied("\n", target.offset()))));
                case READ -> input = Optional.of(files.read(target));
                case WRITE -> destination = text -> files.write(target, text, false);
                case APPEND -> destination = text -> files.write(target, text, true);
                case LOG -> destination = text -> {};
                case OTHER -> trace.use(target.value(), target.offset());
            }
        }
        Streams inner = Streams.of(input);
        run(command.body(), inner);
        destination.accept(inner.printed());
    }

    private Value outputOf(Command command) {
        Optional<Value> input = inheritedInput;
        Streams streams = Streams.of(input);
        variables.aside(() -> run(command, streams));
        inheritedInput = input;
        return streams.printed();
    }

    private void simple(List<Word> words, Streams streams) {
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
        int offset = rest.get(0).span().start();
        trace.spend(STEPS_PER_COMMAND + variables.all().size() / 8, offset);
        assignments.forEach(assignment -> trace.use(expander.value(assignment.value()), offset));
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

    private void dispatch(List<Argument> command, Streams streams, boolean setsSeparators) {
        String name = command.get(0).sketch();
        List<Argument> arguments = command.subList(1, command.size());
        if (functions.containsKey(name)
                && frames.size() < MAX_CALL_DEPTH
                && frames.stream().noneMatch(frame -> frame.function().equals(name))) {
            call(name, arguments, streams);
        } else if (name.equals("return") && !frames.isEmpty()) {
            frames.element().exits().add(variables.snapshot());
        } else if (name.equals("shift")) {
            shift(arguments, command.get(0).offset());
        } else if (name.equals("read")) {
            programs.read(arguments, streams.input(), !setsSeparators);
        } else {
            programs.run(command, streams);
        }
    }

    private void assign(Word.Assignment assignment) {
        String name = assignment.name();
        Value value = expander.value(assignment.value());
        if (assignment.element()) {
            variables.obscure(name, "is an array", List.of(value));
        } else {
            Value before = assignment.appends() ? variables.find(name).orElse(Value.EMPTY) : Value.EMPTY;
            variables.set(name, assignment.appends() ? Value.joined(List.of(before, value)) : value);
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
                    variables.set(name, Value.EMPTY);
                }
            }
            assignment.ifPresent(this::assign);
            if (converts) {
                variables.obscure(name, "is declared with options", List.of());
            }
            if (converts || keyword.equals("export")) {
                trace.use(variables.get(name), word.span().start());
            }
        }
    }

    private void call(String name, List<Argument> arguments, Streams streams) {
        called.add(name);
        List<Argument> outer = expander.positional();
        Frame frame = new Frame(name, branches, new HashMap<>(), new ArrayList<>());
        expander.setPositional(arguments);
        frames.push(frame);
        run(requireNonNull(functions.get(name)), streams);
        frames.pop();
        expander.setPositional(outer);
        frame.exits().add(variables.snapshot());
        variables.merge(frame.exits());
        frame.hidden().forEach(variables::restore);
    }

    private void shift(List<Argument> count, int offset) {
        List<Argument> positional = expander.positional();
        if (count.isEmpty() && !positional.isEmpty() && frames.element().branches() == branches) {
            expander.setPositional(positional.subList(1, positional.size()));
        } else {
            positional.forEach(argument -> trace.use(argument.value(), offset));
            expander.setPositional(List.of());
        }
    }
}
