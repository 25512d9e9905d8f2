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
            Map<String, Optional<Value>> hidden,
            List<ShellVariables.State> exits) {}

    private final Trace trace;
    private final ShellVariables variables = new ShellVariables();
    private final Expander expander;
    private final WrittenFiles files;
    private final Programs programs;
    private final Map<String, Command> functions = new LinkedHashMap<>();
    private final Set<String> called = new HashSet<>();
    private final Deque<Frame> frames = new ArrayDeque<>();

    /** How many branches and loops enclose the command. */
    private int branches;

    /** Of the last simple command. */
    private int offset;

    /** What a command substitution would read: the input of the command that it stands in. */
    private Optional<Value> inheritedInput = Optional.empty();

    Interpreter(Trace trace) {
        this.trace = trace;
        this.expander = new Expander(variables, trace, this::outputOf);
        this.files = new WrittenFiles(variables, trace);
        this.programs = new Programs(variables, files, trace);
    }

    void follow(Command command) {
        run(command, Streams.unread(Optional.empty()));
    }

    /** Others may call them, by "$1" or after sourcing the file. Later functions tend to call earlier ones. */
    void followUncalledFunctions() {
        List<String> names = new ArrayList<>(functions.keySet());
        Collections.reverse(names);
        for (String name : names) {
            if (!called.contains(name)) {
                variables.aside(() -> call(name, List.of(), Streams.unread(Optional.empty())));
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
            uncertain(streams, () -> choose(choice.branches(), streams));
        } else if (command instanceof Command.Loop loop) {
            uncertain(streams, () -> loop(loop, streams));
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

    private void uncertain(Streams streams, Runnable work) {
        branches++;
        streams.inAnyOrder(work);
        branches--;
    }

    private void choose(List<Command> choices, Streams streams) {
        List<ShellVariables.State> outcomes = new ArrayList<>();
        for (Command choice : choices) {
            outcomes.add(paidFor(variables.aside(() -> run(choice, streams))));
        }
        variables.merge(outcomes);
    }

    private ShellVariables.State paidFor(ShellVariables.State changes) {
        trace.spend((long) STEPS_PER_VARIABLE * changes.values().size(), offset);
        return changes;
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
            variables.repeatedly(() -> run(loop.body(), streams));
        }
    }

    private void pipe(List<Command> stages, Streams streams) {
        Optional<Value> input = streams.input();
        for (Command stage : stages) {
            Streams own = Streams.read(input);
            variables.aside(() -> run(stage, own));
            input = Optional.of(own.printed());
        }
        input.ifPresent(streams::print);
    }

    private void redirect(Command.Redirected command, Streams streams) {
        Optional<Value> input = streams.input();
        Optional<Consumer<Value>> reader = streams.isRead() ? Optional.of(streams::print) : Optional.empty();
        for (Command.Redirection redirection : command.redirections()) {
            Word word = redirection.target().get();
            Argument target = Argument.of(word, expander.value(word));
            switch (redirection.kind()) {
                case DOCUMENT -> input = Optional.of(target.value());
                case STRING ->
                    input = Optional.of(Value.joined(List.of(target.value(), Value.implied("\n", target.offset()))));
                case READ -> input = Optional.of(files.read(target));
                case WRITE -> reader = files.writer(target, false);
                case APPEND -> reader = files.writer(target, true);
                case LOG -> reader = Optional.empty();
                case OTHER -> trace.use(target.value(), target.offset());
            }
        }
        Streams inner = reader.isPresent() ? Streams.read(input) : Streams.unread(input);
        run(command.body(), inner);
        reader.ifPresent(destination -> destination.accept(inner.printed()));
    }

    private Value outputOf(Command command) {
        Optional<Value> input = inheritedInput;
        Streams streams = Streams.read(input);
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
        int start = rest.get(0).span().start();
        offset = start;
        trace.spend(STEPS_PER_COMMAND, start);
        assignments.forEach(assignment -> trace.use(expander.value(assignment.value()), start));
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
            frames.element()
                    .exits()
                    .add(paidFor(variables.changedSince(frames.element().depth())));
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
        Frame frame = new Frame(name, branches, variables.depth(), new HashMap<>(), new ArrayList<>());
        expander.setPositional(arguments);
        frames.push(frame);
        frame.exits().add(paidFor(variables.aside(() -> run(requireNonNull(functions.get(name)), streams))));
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
            positional.forEach(argument -> trace.use(argument.value(), offset));
            expander.setPositional(List.of());
        }
    }
}
