package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A stretch of a word. Its span is in the file, and leaves out the quotes around it. */
public sealed interface Part {
    Span span();

    Quoting quoting();

    /** Either a run of characters as they are written, or one character that is written with several. */
    record Literal(Span span, Quoting quoting, String text) implements Part {
        public boolean isVerbatim() {
            return text.length() == span.end() - span.start();
        }

        /** Where the character at an index starts in the file, or the part ends. */
        public int offset(int index) {
            return index == text.length() ? span.end() : span.start() + index;
        }

        public Literal slice(int from, int to) {
            return new Literal(new Span(offset(from), offset(to)), quoting, text.substring(from, to));
        }
    }

    /** What the shell replaces. */
    sealed interface Expansion extends Part {
        String spelling();

        /** Whether it gives the same text, and does nothing else, however often it is written. */
        boolean isRepeatable();
    }

    /** {@code $day}, {@code ${day}} or {@code $1}. */
    record Variable(Span span, Quoting quoting, String spelling, String name) implements Expansion {
        private static final Set<String> CHANGING =
                Set.of("RANDOM", "SRANDOM", "SECONDS", "EPOCHSECONDS", "EPOCHREALTIME", "LINENO");

        @Override
        public boolean isRepeatable() {
            return !CHANGING.contains(name);
        }
    }

    /** {@code $(command)} or {@code `command`}. */
    record Substitution(Span span, Quoting quoting, String spelling, Command command) implements Expansion {
        @Override
        public boolean isRepeatable() {
            return false;
        }
    }

    /** Any other, such as {@code ${day:0:4}}, {@code $((n + 1))} or an array, with the expansions inside it. */
    record Computed(Span span, Quoting quoting, String spelling, List<Expansion> operands) implements Expansion {
        private static final Pattern EFFECT = Pattern.compile("=|\\+\\+|--|RANDOM|SECONDS");

        @Override
        public boolean isRepeatable() {
            return !EFFECT.matcher(spelling).find() && operands.stream().allMatch(Expansion::isRepeatable);
        }
    }
}
