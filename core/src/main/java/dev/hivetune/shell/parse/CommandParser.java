package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads commands by recursive descent. It takes some things that a shell would refuse. */
final class CommandParser {
    private static final String WORD_END = "(?![^\\s;&|<>()])";
    private static final Pattern OPENING =
            Pattern.compile("(if|case|for|select|while|until|function|\\{|\\[\\[)" + WORD_END);
    private static final Pattern CLOSING =
            Pattern.compile("(then|elif|else|fi|do|done|esac|})" + WORD_END + "|\\)|;[;&]");
    private static final Pattern PREFIX = Pattern.compile("(?:(?:!|time)[ \\t]++)++");
    private static final Pattern AND_OR = Pattern.compile("&&|\\|\\|");
    private static final Pattern PIPE = Pattern.compile("\\|(?!\\|)&?");
    private static final Pattern SEMICOLON = Pattern.compile(";(?![;&])");
    private static final Pattern ARM_END = Pattern.compile(";;&|;;|;&");
    private static final Pattern PARENTHESES = Pattern.compile("\\([ \\t]*+\\)");
    private static final Pattern LINE_END = Pattern.compile("\\r?\\n");
    private static final Pattern COMMENT = Pattern.compile("#[^\\r\\n]*+");

    private final Cursor cursor;
    private final WordReader words;
    private final Redirections redirections;
    private final List<ShellScript.Comment> comments = new ArrayList<>();

    CommandParser(Cursor cursor) {
        this.cursor = cursor;
        this.words = new WordReader(cursor, () -> listBefore(")"));
        this.redirections = new Redirections(cursor, words);
    }

    /** A command is handed on once its here-documents have been read. */
    void script(Consumer<Command> commands) {
        List<Command> waiting = new ArrayList<>();
        Runnable handOn = () -> {
            waiting.forEach(commands);
            waiting.clear();
            cursor.startCountingParts();
        };
        for (Optional<Command> step = step(); step.isPresent(); step = step()) {
            waiting.add(step.get());
            if (cursor.accept(LINE_END).isPresent()) {
                redirections.readDocuments();
            }
            if (!redirections.awaitDocument()) {
                handOn.run();
            }
        }
        if (!cursor.atEnd()) {
            throw cursor.error(cursor.position(), "this closes nothing");
        }
        handOn.run();
    }

    List<ShellScript.Comment> comments() {
        return comments;
    }

    private Command list() {
        List<Command> steps = new ArrayList<>();
        for (Optional<Command> step = step(); step.isPresent(); step = step()) {
            steps.add(step.get());
        }
        return steps.size() == 1 ? steps.get(0) : new Command.Sequence(List.copyOf(steps));
    }

    /** The next command of a list, if it has one. */
    private Optional<Command> step() {
        int firstComment = comments.size();
        skipLines();
        if (cursor.atEnd() || cursor.at(CLOSING)) {
            return Optional.empty();
        }
        int start = cursor.position();
        int lastComment = comments.size();
        Command step = cursor.nested(this::conditional);
        comments.subList(firstComment, lastComment)
                .replaceAll(comment -> new ShellScript.Comment(comment.span(), cursor.spanFrom(start)));
        Command started = cursor.accept("&") ? new Command.Subshell(step) : step;
        cursor.accept(SEMICOLON);
        return Optional.of(started);
    }

    private Command listBefore(String closing) {
        Command list = list();
        expect(closing);
        return list;
    }

    /** In {@code a && b && c}, c runs only after b. */
    private Command conditional() {
        List<Command> steps = new ArrayList<>(List.of(pipeline()));
        for (Optional<Matcher> operator = cursor.accept(AND_OR);
                operator.isPresent();
                operator = cursor.accept(AND_OR)) {
            steps.add(chain(operator.get().group()));
        }
        return steps.size() == 1 ? steps.get(0) : new Command.Sequence(List.copyOf(steps));
    }

    /** The commands that follow one operator each. */
    private Command chain(String operator) {
        Deque<Command> operands = new ArrayDeque<>();
        do {
            if (operands.size() == Limits.CHAINED_OPERATORS) {
                throw cursor.pastLimit(Limits.CHAINED_OPERATORS, "shell operators in one chain");
            }
            skipLines();
            operands.push(pipeline());
        } while (cursor.accept(operator));
        Command rest = Command.optional(operands.pop());
        for (Command operand : operands) {
            rest = Command.optional(new Command.Sequence(List.of(operand, rest)));
        }
        return rest;
    }

    private Command pipeline() {
        cursor.accept(PREFIX);
        List<Command> stages = new ArrayList<>(List.of(command()));
        while (cursor.accept(PIPE).isPresent()) {
            skipLines();
            stages.add(command());
        }
        return stages.size() == 1 ? stages.get(0) : new Command.Pipeline(List.copyOf(stages));
    }

    private Command command() {
        int start = cursor.position();
        Optional<Command> compound = compound();
        List<Word> arguments = new ArrayList<>();
        List<Command.Redirection> redirected = new ArrayList<>();
        for (skipBlanks(); !cursor.atEnd(); skipBlanks()) {
            Optional<Command.Redirection> redirection = redirections.accept();
            if (redirection.isPresent()) {
                redirected.add(redirection.get());
            } else if (compound.isEmpty() && words.atWord()) {
                arguments.add(words.word());
            } else if (arguments.size() == 1 && cursor.accept(PARENTHESES).isPresent()) {
                return definition(arguments.get(0));
            } else {
                break;
            }
        }
        if (cursor.position() == start || cursor.at("(")) {
            throw cursor.error(cursor.position(), "a shell would not expect this here");
        }
        Command body = compound.orElseGet(() -> new Command.Simple(List.copyOf(arguments)));
        return redirected.isEmpty() ? body : new Command.Redirected(body, List.copyOf(redirected));
    }

    private Optional<Command> compound() {
        if (cursor.at("((")) {
            return Optional.of(arithmetic());
        }
        if (cursor.accept("(")) {
            return Optional.of(new Command.Subshell(listBefore(")")));
        }
        return cursor.accept(OPENING).map(keyword -> switch (keyword.group(1)) {
            case "{" -> listBefore("}");
            case "[[" -> test();
            case "if" -> branches();
            case "case" -> arms();
            case "for", "select" -> forLoop();
            case "function" -> definition(word());
            default -> loop(Optional.empty(), List.of(), listBefore("do"));
        });
    }

    private Command definition(Word name) {
        skipBlanks();
        cursor.accept(PARENTHESES);
        skipLines();
        return new Command.Definition(name.text(), cursor.nested(this::command));
    }

    private Command arithmetic() {
        return new Command.Arithmetic(
                words.bracketed(cursor.position(), "((", ')', Quoting.NONE).spelling());
    }

    private Command test() {
        List<Word> operands = new ArrayList<>(
                List.of(Word.implied("test", cursor.spanFrom(cursor.position()).start())));
        while (!cursor.atEnd() && !cursor.at("]]")) {
            if (words.atWord()) {
                operands.add(words.word());
            } else {
                cursor.next();
            }
        }
        expect("]]");
        return new Command.Simple(List.copyOf(operands));
    }

    /** The conditions count as all having run, which keeps a long chain of elif flat. */
    private Command branches() {
        List<Command> steps = new ArrayList<>();
        List<Command> branches = new ArrayList<>();
        do {
            steps.add(listBefore("then"));
            branches.add(list());
        } while (cursor.accept("elif"));
        branches.add(cursor.accept("else") ? list() : Command.NOTHING);
        expect("fi");
        steps.add(new Command.Choice(List.copyOf(branches)));
        return new Command.Sequence(List.copyOf(steps));
    }

    private Command arms() {
        word();
        skipLines();
        expect("in");
        List<Command> arms = new ArrayList<>();
        boolean hasDefault = false;
        boolean fallsThrough = false;
        for (skipLines(); !cursor.atEnd() && !cursor.at(CLOSING); skipLines()) {
            cursor.accept("(");
            do {
                int start = cursor.position();
                word();
                hasDefault |= cursor.textFrom(start).strip().equals("*");
                skipBlanks();
            } while (cursor.accept("|"));
            expect(")");
            arms.add(list());
            fallsThrough |= cursor.accept(ARM_END)
                    .filter(end -> end.group().endsWith("&"))
                    .isPresent();
        }
        expect("esac");
        if (fallsThrough) {
            return new Command.Sequence(arms.stream().map(Command::optional).toList());
        }
        if (!hasDefault) {
            arms.add(Command.NOTHING);
        }
        return new Command.Choice(List.copyOf(arms));
    }

    private Command forLoop() {
        skipBlanks();
        Optional<String> variable = cursor.at("((") ? Optional.empty() : Optional.of(word().text());
        Command step = variable.isEmpty() ? arithmetic() : Command.NOTHING;
        List<Word> items = new ArrayList<>();
        skipLines();
        if (cursor.accept("in")) {
            for (skipBlanks(); words.atWord(); skipBlanks()) {
                items.add(words.word());
            }
        }
        cursor.accept(SEMICOLON);
        skipLines();
        if (cursor.accept("{")) {
            return new Command.Loop(variable, List.copyOf(items), new Command.Sequence(List.of(step, listBefore("}"))));
        }
        expect("do");
        return loop(variable, List.copyOf(items), step);
    }

    private Command loop(Optional<String> variable, List<Word> items, Command head) {
        return new Command.Loop(variable, items, new Command.Sequence(List.of(head, listBefore("done"))));
    }

    private Word word() {
        skipBlanks();
        return words.word();
    }

    private void expect(String token) {
        if (!cursor.accept(token)) {
            throw cursor.error(cursor.position(), "'" + token + "' is missing");
        }
    }

    private void skipBlanks() {
        boolean skipped = true;
        while (skipped) {
            skipped = cursor.accept(" ") || cursor.accept("\t") || cursor.acceptContinuation();
        }
        int start = cursor.position();
        if (cursor.peek() == '#' && cursor.accept(COMMENT).isPresent()) {
            comments.add(new ShellScript.Comment(cursor.spanFrom(start), cursor.spanFrom(start)));
        }
    }

    private void skipLines() {
        for (skipBlanks(); cursor.peek() == '\n'; skipBlanks()) {
            cursor.next();
            redirections.readDocuments();
        }
    }
}
