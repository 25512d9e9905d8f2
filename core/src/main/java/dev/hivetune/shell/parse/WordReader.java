package dev.hivetune.shell.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads words: quotes, escapes and expansions. */
final class WordReader {
    private static final String SEPARATORS = " \t\n;&|<>()";
    private static final String NAME = "[A-Za-z_]\\w*+|[@*#?$!-]";
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(" + NAME + "|\\d)|\\{(" + NAME + "|\\d++)})");
    private static final Pattern OPERAND = Pattern.compile("[#!]?+(\\w++|[@*])");
    private static final Pattern ANSI_CODE = Pattern.compile("[0-7]{1,3}+|[xuU]\\p{XDigit}++|c.");
    private static final String ANSI_LETTERS = "abefnrtv\\'\"?";
    private static final String ANSI_MEANINGS = "\007\b\033\f\n\r\t\013\\'\"?";

    private final Cursor cursor;
    private final Supplier<Command> parenthesized;

    /** {@code parenthesized} reads commands up to and including a closing parenthesis. */
    WordReader(Cursor cursor, Supplier<Command> parenthesized) {
        this.cursor = cursor;
        this.parenthesized = parenthesized;
    }

    boolean atWord() {
        return !cursor.atEnd() && (SEPARATORS.indexOf(cursor.peek()) < 0 || cursor.at("<(") || cursor.at(">("));
    }

    Word word() {
        int start = cursor.position();
        if (!atWord()) {
            throw cursor.error(start, "a word is missing");
        }
        WordPartsBuilder parts = new WordPartsBuilder(cursor);
        while (atWord()) {
            int partStart = cursor.position();
            if (cursor.accept("<(") || cursor.accept(">(")) {
                Command command = parenthesized.get();
                parts.add(computed(
                        partStart, ShellQuoting.NONE, List.of(substitution(partStart, ShellQuoting.NONE, command))));
            } else if (cursor.peek(1) == '(' && "=?*+@!".indexOf(cursor.peek()) >= 0) {
                // An array, or a pattern such as @(a|b).
                literal(parts, ShellQuoting.NONE);
                parts.add(bracketed(cursor.position(), "(", ')', ShellQuoting.NONE));
            } else {
                unquoted(parts);
            }
        }
        return new Word(cursor.spanFrom(start), parts.toList(), cursor.backticks(), Optional.empty());
    }

    /** Up to the cursor's end. */
    Word document(Word.HereDocument document, ShellQuoting quoting) {
        int start = cursor.position();
        WordPartsBuilder parts = new WordPartsBuilder(cursor);
        boolean startsLine = true;
        while (!cursor.atEnd()) {
            if (startsLine
                    && ((document.stripsTabs() && cursor.accept("\t"))
                            || (quoting == ShellQuoting.DOCUMENT && cursor.acceptContinuation()))) {
                continue;
            }
            startsLine = cursor.peek() == '\n';
            if (quoting == ShellQuoting.RAW_DOCUMENT) {
                literal(parts, quoting);
            } else {
                expanding(parts, quoting);
            }
        }
        return new Word(cursor.spanFrom(start), parts.toList(), cursor.backticks(), Optional.of(document));
    }

    /** From {@code opening} to the bracket that closes it. */
    WordPart.Computed bracketed(int start, String opening, char closing, ShellQuoting quoting) {
        cursor.accept(opening);
        WordPartsBuilder inner = new WordPartsBuilder(cursor);
        if (closing == '}') {
            cursor.accept(OPERAND)
                    .ifPresent(name -> inner.add(
                            new WordPart.Variable(cursor.spanFrom(start), quoting, name.group(), name.group(1))));
        }
        return cursor.nested(() -> {
            int open = opening.endsWith("((") ? 2 : 1;
            while (open > 0) {
                requireMore(start, opening);
                open += cursor.peek() == closing ? -1 : closing == ')' && cursor.peek() == '(' ? 1 : 0;
                if (cursor.peek() == '\'' && quoting != ShellQuoting.NONE) {
                    cursor.next();
                } else {
                    unquoted(inner);
                }
            }
            return computed(start, quoting, inner.expansions());
        });
    }

    private void unquoted(WordPartsBuilder parts) {
        int start = cursor.position();
        if (cursor.accept("'")) {
            until("'", start, () -> literal(parts, ShellQuoting.SINGLE));
        } else if (cursor.accept("$'")) {
            until("'", start, () -> ansi(parts));
        } else if (cursor.accept("\"") || cursor.accept("$\"")) {
            until("\"", start, () -> expanding(parts, ShellQuoting.DOUBLE));
        } else {
            expanding(parts, ShellQuoting.NONE);
        }
    }

    private void until(String quote, int start, Runnable step) {
        while (!cursor.accept(quote)) {
            requireMore(start, quote);
            step.run();
        }
    }

    private void expanding(WordPartsBuilder parts, ShellQuoting quoting) {
        int start = cursor.position();
        char first = cursor.peek();
        if (first == '$') {
            dollar(start, quoting).ifPresentOrElse(parts::add, () -> literal(parts, quoting));
        } else if (first == '`') {
            parts.add(backticks(quoting));
        } else if (first != '\\') {
            literal(parts, quoting);
        } else if (!cursor.acceptContinuation()) {
            if (cursor.peek(1) != '\0' && (quoting == ShellQuoting.NONE || quoting.isSpecial(cursor.peek(1)))) {
                cursor.next();
            }
            parts.add(cursor.next(), cursor.spanFrom(start), quoting);
        }
    }

    private Optional<WordPart> dollar(int start, ShellQuoting quoting) {
        Optional<Matcher> variable = cursor.accept(VARIABLE);
        if (variable.isPresent()) {
            String name = Objects.requireNonNullElse(
                    variable.get().group(1), variable.get().group(2));
            return Optional.of(new WordPart.Variable(
                    cursor.spanFrom(start), quoting, cursor.textFrom(start).intern(), name.intern()));
        } else if (cursor.at("${")) {
            return Optional.of(bracketed(start, "${", '}', quoting));
        } else if (cursor.at("$((")) {
            return Optional.of(bracketed(start, "$((", ')', quoting));
        } else if (cursor.at("$[")) {
            return Optional.of(bracketed(start, "$[", ']', quoting));
        }
        return cursor.accept("$(") ? Optional.of(substitution(start, quoting, parenthesized.get())) : Optional.empty();
    }

    private WordPart backticks(ShellQuoting quoting) {
        int start = cursor.position();
        cursor.next();
        StringBuilder code = new StringBuilder();
        IntStream.Builder starts = IntStream.builder();
        until("`", start, () -> {
            starts.add(cursor.position());
            if (cursor.peek() == '\\' && cursor.peek(1) != '\n' && quoting.isSpecial(cursor.peek(1))) {
                cursor.next();
            }
            code.append(cursor.next());
        });
        Cursor inner = cursor.inBackticks(
                code.toString(), starts.add(cursor.position() - 1).build().toArray());
        List<Command> steps = new ArrayList<>();
        try {
            new CommandParser(inner).script(steps::add);
        } catch (UnreadableException e) {
            if (e.isPastLimit()) {
                throw e;
            }
            // The shell reads this only when it gets here, and goes on if it makes no sense.
            steps.clear();
        }
        return substitution(start, quoting, new Command.Sequence(List.copyOf(steps)));
    }

    private void ansi(WordPartsBuilder parts) {
        int start = cursor.position();
        int letter = cursor.peek() == '\\' ? ANSI_LETTERS.indexOf(cursor.peek(1)) : -1;
        if (letter >= 0) {
            cursor.accept("\\" + ANSI_LETTERS.charAt(letter));
            parts.add(ANSI_MEANINGS.charAt(letter), cursor.spanFrom(start), ShellQuoting.ANSI);
            return;
        }
        char character = cursor.next();
        if (character == '\\' && cursor.accept(ANSI_CODE).isPresent()) {
            parts.add(computed(start, ShellQuoting.ANSI, List.of()));
        } else {
            parts.add(character, cursor.spanFrom(start), ShellQuoting.ANSI);
        }
    }

    private void literal(WordPartsBuilder parts, ShellQuoting quoting) {
        int start = cursor.position();
        parts.add(cursor.next(), cursor.spanFrom(start), quoting);
    }

    private WordPart.Substitution substitution(int start, ShellQuoting quoting, Command command) {
        return new WordPart.Substitution(cursor.spanFrom(start), quoting, cursor.textFrom(start), command);
    }

    private WordPart.Computed computed(int start, ShellQuoting quoting, List<WordPart.Expansion> operands) {
        return new WordPart.Computed(cursor.spanFrom(start), quoting, cursor.textFrom(start), operands);
    }

    private void requireMore(int start, String opening) {
        if (cursor.atEnd()) {
            throw cursor.error(start, "this " + opening + " is never closed");
        }
    }
}
