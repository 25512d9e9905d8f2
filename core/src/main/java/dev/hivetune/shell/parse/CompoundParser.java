package dev.hivetune.shell.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the commands that hold others: groups, branches, loops and functions. */
record CompoundParser(Cursor cursor, WordReader words, CommandParser commands) {
    private static final Pattern OPENING =
            Pattern.compile("(if|case|for|select|while|until|function|\\{|\\[\\[)" + CommandParser.WORD_END);
    private static final Pattern ARM_END = Pattern.compile(";;&|;;|;&");

    Optional<Command> accept() {
        if (cursor.at("((")) {
            return Optional.of(arithmetic());
        }
        if (cursor.accept("(")) {
            return Optional.of(new Command.Subshell(commands.listBefore(")")));
        }
        return cursor.accept(OPENING).map(keyword -> switch (keyword.group(1)) {
            case "{" -> commands.listBefore("}");
            case "[[" -> test();
            case "if" -> branches();
            case "case" -> arms();
            case "for", "select" -> forLoop();
            case "function" -> commands.definition(word());
            default -> loop(Optional.empty(), List.of(), commands.listBefore("do"));
        });
    }

    private Command arithmetic() {
        return new Command.Arithmetic(
                words.bracketed(cursor.position(), "((", ')', ShellQuoting.NONE).spelling());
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
        cursor.expect("]]");
        return new Command.Simple(List.copyOf(operands));
    }

    /** The conditions count as all having run, which keeps a long chain of elif flat. */
    private Command branches() {
        List<Command> steps = new ArrayList<>();
        List<Command> branches = new ArrayList<>();
        do {
            steps.add(commands.listBefore("then"));
            branches.add(commands.list());
        } while (cursor.accept("elif"));
        branches.add(cursor.accept("else") ? commands.list() : Command.NOTHING);
        cursor.expect("fi");
        steps.add(new Command.Choice(List.copyOf(branches)));
        return new Command.Sequence(List.copyOf(steps));
    }

    private Command arms() {
        word();
        commands.skipLines();
        cursor.expect("in");
        List<Command> arms = new ArrayList<>();
        boolean hasDefault = false;
        boolean fallsThrough = false;
        for (commands.skipLines(); !commands.atEndOfList(); commands.skipLines()) {
            cursor.accept("(");
            do {
                int start = cursor.position();
                word();
                hasDefault |= cursor.textFrom(start).strip().equals("*");
                commands.skipBlanks();
            } while (cursor.accept("|"));
            cursor.expect(")");
            arms.add(commands.list());
            fallsThrough |= cursor.accept(ARM_END)
                    .filter(end -> end.group().endsWith("&"))
                    .isPresent();
        }
        cursor.expect("esac");
        if (fallsThrough) {
            return new Command.Sequence(arms.stream().map(Command::optional).toList());
        }
        if (!hasDefault) {
            arms.add(Command.NOTHING);
        }
        return new Command.Choice(List.copyOf(arms));
    }

    private Command forLoop() {
        commands.skipBlanks();
        Optional<String> variable = cursor.at("((") ? Optional.empty() : Optional.of(word().text());
        Command step = variable.isEmpty() ? arithmetic() : Command.NOTHING;
        List<Word> items = new ArrayList<>();
        commands.skipLines();
        if (cursor.accept("in")) {
            for (commands.skipBlanks(); words.atWord(); commands.skipBlanks()) {
                items.add(words.word());
            }
        }
        commands.acceptSemicolon();
        commands.skipLines();
        if (cursor.accept("{")) {
            return new Command.Loop(
                    variable, List.copyOf(items), new Command.Sequence(List.of(step, commands.listBefore("}"))));
        }
        cursor.expect("do");
        return loop(variable, List.copyOf(items), step);
    }

    private Command loop(Optional<String> variable, List<Word> items, Command head) {
        return new Command.Loop(variable, items, new Command.Sequence(List.of(head, commands.listBefore("done"))));
    }

    private Word word() {
        commands.skipBlanks();
        return words.word();
    }
}
