package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A stretch of a word. Its span is in the file, and leaves out the quotes around it. */
public sealed interface WordPart {
    Span span();

    ShellQuoting quoting();

    /**
     * Either a run of characters as they are written, or one character that is written with several. A long script has
     * millions, so a run is no copy: its {@code holder} is the whole file. That of any other is its text.
     */
    record Literal(int start, int end, ShellQuoting quoting, String holder, boolean isVerbatim) implements WordPart {
        @Override
        public Span span() {
            return new Span(start, end);
        }

        public String text() {
            return isVerbatim ? holder.substring(start, end) : holder;
        }

        /** Only a verbatim one can be cut. */
        public Literal slice(int from, int to) {
            return isVerbatim ? new Literal(start + from, start + to, quoting, holder, true) : this;
        }
    }

    /** What the shell replaces. */
    sealed interface Expansion extends WordPart {
        String spelling();

        /** Whether it gives the same text, and does nothing else, however often it is written. */
        boolean isRepeatable();
    }

    /** {@code $day}, {@code ${day}} or {@code $1}. */
    record Variable(int start, int end, ShellQuoting quoting, String spelling, String name) implements Expansion {
        private static final Set<String> CHANGING =
                Set.of("RANDOM", "SRANDOM", "SECONDS", "EPOCHSECONDS", "EPOCHREALTIME", "LINENO");

        Variable(Span span, ShellQuoting quoting, String spelling, String name) {
            this(span.start(), span.end(), quoting, spelling, name);
        }

        @Override
        public Span span() {
            return new Span(start, end);
        }

        @Override
        public boolean isRepeatable() {
            return !CHANGING.contains(name);
        }
    }

    /** {@code $(command)} or {@code `command`}. */
    record Substitution(Span span, ShellQuoting quoting, String spelling, Command command) implements Expansion {
        @Override
        public boolean isRepeatable() {
            return false;
        }
    }

    /** Any other, such as {@code ${day:0:4}}, {@code $((n + 1))} or an array, with the expansions inside it. */
    record Computed(Span span, ShellQuoting quoting, String spelling, List<Expansion> operands) implements Expansion {
        private static final Pattern EFFECT = Pattern.compile("=|\\+\\+|--|RANDOM|SECONDS");

        @Override
        public boolean isRepeatable() {
            return !EFFECT.matcher(spelling).find() && operands.stream().allMatch(Expansion::isRepeatable);
        }
    }
}
