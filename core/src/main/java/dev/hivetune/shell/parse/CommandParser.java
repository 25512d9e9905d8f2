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
    static final String WORD_END = "(?![^\\s;&|<>()])";
    private static final Pattern CLOSING =
            Pattern.compile("(then|elif|else|fi|do|done|esac|})" + WORD_END + "|\\)|;[;&]");
    private static final Pattern PREFIX = Pattern.compile("(?:(?:!|time)[ \\t]++)++");
    private static final Pattern AND_OR = Pattern.compile("&&|\\|\\|");
    private static final Pattern PIPE = Pattern.compile("\\|(?!\\|)&?");
    private static final Pattern SEMICOLON = Pattern.compile(";(?![;&])");
    private static final Pattern PARENTHESES = Pattern.compile("\\([ \\t]*+\\)");
    private static final Pattern LINE_END = Pattern.compile("\\r?\\n");
    private static final Pattern COMMENT = Pattern.compile("#[^\\r\\n]*+");

    private final Cursor cursor;
    private final WordReader words;
    private final Redirections redirections;
    private final CompoundParser compounds;
    private final List<ShellScript.Comment> comments = new ArrayList<>();

    CommandParser(Cursor cursor) {
        this.cursor = cursor;
        this.words = new WordReader(cursor, () -> listBefore(")"));
        this.redirections = new Redirections(cursor, words);
        this.compounds = new CompoundParser(cursor, words, this);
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
            throw cursor.error(cursor.position(), "this keyword or bracket closes a block that was never opened");
        }
        handOn.run();
    }

    List<ShellScript.Comment> comments() {
        return comments;
    }

    Command list() {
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
        if (atEndOfList()) {
            return Optional.empty();
        }
        int start = cursor.position();
        int lastComment = comments.size();
        Command step = cursor.nested(this::conditional);
        comments.subList(firstComment, lastComment)
                .replaceAll(comment -> new ShellScript.Comment(comment.span(), cursor.spanFrom(start)));
        Command started = cursor.accept("&") ? new Command.Subshell(step) : step;
        acceptSemicolon();
        return Optional.of(started);
    }

    Command listBefore(String closing) {
        Command list = list();
        cursor.expect(closing);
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
        Optional<Command> compound = compounds.accept();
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
            throw cursor.error(cursor.position(), "it has a syntax error here");
        }
        Command body = compound.orElseGet(() -> new Command.Simple(List.copyOf(arguments)));
        return redirected.isEmpty() ? body : new Command.Redirected(body, List.copyOf(redirected));
    }

    Command definition(Word name) {
        skipBlanks();
        cursor.accept(PARENTHESES);
        skipLines();
        return new Command.Definition(name.text(), cursor.nested(this::command));
    }

    boolean atEndOfList() {
        return cursor.atEnd() || cursor.at(CLOSING);
    }

    void acceptSemicolon() {
        cursor.accept(SEMICOLON);
    }

    void skipBlanks() {
        boolean skipped = true;
        while (skipped) {
            skipped = cursor.accept(" ") || cursor.accept("\t") || cursor.acceptContinuation();
        }
        int start = cursor.position();
        if (cursor.peek() == '#' && cursor.accept(COMMENT).isPresent()) {
            comments.add(new ShellScript.Comment(cursor.spanFrom(start), cursor.spanFrom(start)));
        }
    }

    void skipLines() {
        for (skipBlanks(); cursor.peek() == '\n'; skipBlanks()) {
            cursor.next();
            redirections.readDocuments();
        }
    }
}
