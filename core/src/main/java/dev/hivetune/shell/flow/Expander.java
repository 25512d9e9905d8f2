package dev.hivetune.shell.flow;

import dev.hivetune.shell.parse.Command;
import dev.hivetune.shell.parse.ShellQuoting;
import dev.hivetune.shell.parse.Word;
import dev.hivetune.shell.parse.WordPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives words their values. A variable that holds SQL is filled in; one that holds a name or a date stays a placeholder. */
final class Expander {
    private static final String UNQUOTED = "is not in quotes, so the shell splits it into words";
    private static final Pattern POSITION = Pattern.compile("\\d{1,6}");
    private static final Pattern BLANKS = Pattern.compile("\\s+");
    private static final Pattern DEFAULTING = Pattern.compile("\\$\\{(\\w++):?=");

    private final ShellVariables variables;
    private final TextFlow flow;
    private final Function<Command, ShellValue> output;
    private List<Argument> positional = List.of();

    Expander(ShellVariables variables, TextFlow flow, Function<Command, ShellValue> output) {
        this.variables = variables;
        this.flow = flow;
        this.output = output;
    }

    /** The arguments of the function that is being followed. */
    List<Argument> positional() {
        return positional;
    }

    void setPositional(List<Argument> arguments) {
        positional = arguments;
    }

    /** As in an assignment or a here-document, where nothing is split. */
    ShellValue value(Word word) {
        return value(word, false);
    }

    List<Argument> arguments(List<Word> words) {
        return words.stream().flatMap(this::arguments).toList();
    }

    private Stream<Argument> arguments(Word word) {
        if (word.parts().size() != 1 || !(word.parts().get(0) instanceof WordPart.Expansion only)) {
            return Stream.of(Argument.of(word, value(word, true)));
        }
        if (only instanceof WordPart.Variable all
                && all.name().equals("@")
                && all.quoting() == ShellQuoting.DOUBLE
                && !positional.isEmpty()) {
            return positional.stream();
        }
        Argument whole = Argument.of(word, value(word, false));
        if (only.quoting() != ShellQuoting.NONE
                || !(whole.value().looksLikeSql() || whole.sketch().isEmpty())) {
            return Stream.of(whole);
        }
        // A program with its options, as in hive="beeline -u $url", or SQL that lacks its quotes.
        ShellValue split = ShellValue.unknown(UNQUOTED, List.of(whole.value()));
        return BLANKS.splitAsStream(whole.sketch())
                .filter(field -> !field.isEmpty())
                .map(field -> new Argument(word, split, field));
    }

    private ShellValue value(Word word, boolean splits) {
        List<ShellValue> sections = new ArrayList<>();
        List<Passage.Piece> pieces = new ArrayList<>();
        List<WordPart> parts = word.parts();
        for (int i = 0; i < parts.size(); i++) {
            WordPart part = parts.get(i);
            Optional<ShellValue> value =
                    part instanceof WordPart.Expansion expansion ? Optional.of(valueOf(expansion)) : Optional.empty();
            boolean isFilledIn = value.isPresent()
                    && value.get().isKnown()
                    && (parts.size() == 1 || (value.get().looksLikeSql() && !isInSqlString(parts, i)));
            if (isFilledIn && value.isPresent()) {
                endPassage(word, pieces, sections);
                boolean isSplit = splits && part.quoting() == ShellQuoting.NONE;
                sections.add(isSplit ? ShellValue.unknown(UNQUOTED, List.of(value.get())) : value.get());
            } else {
                pieces.add(new Passage.Piece(part, value));
            }
        }
        endPassage(word, pieces, sections);
        ShellValue joined = ShellValue.joined(sections);
        flow.spend(joined.passageCount(), word.span().start());
        return joined;
    }

    private ShellValue valueOf(WordPart.Expansion expansion) {
        if (expansion instanceof WordPart.Variable variable) {
            return variable.isRepeatable() ? named(variable.name()) : ShellValue.unknown("is a number", List.of());
        }
        if (expansion instanceof WordPart.Substitution substitution) {
            ShellValue printed = output.apply(substitution.command()).stripped("\n", false);
            return printed.looksLikeSql()
                    ? printed
                    : ShellValue.unknown("is the output of a command", List.of(printed));
        }
        List<ShellValue> operands = ((WordPart.Computed) expansion)
                .operands().stream().map(this::valueOf).toList();
        if (expansion.spelling().startsWith("${!")) {
            flow.useAll(variables, expansion.span().start());
        }
        Matcher defaulting = DEFAULTING.matcher(expansion.spelling());
        if (defaulting.lookingAt()) {
            variables.makeUnknown(defaulting.group(1), "is computed by the shell", operands);
        }
        return ShellValue.unknown("is computed by the shell", operands);
    }

    private ShellValue named(String name) {
        if (name.equals("@") || name.equals("*")) {
            return positional.size() == 1
                    ? positional.get(0).value()
                    : ShellValue.unknown("holds the arguments", Argument.values(positional));
        }
        int place = POSITION.matcher(name).matches() ? Integer.parseInt(name) : 0;
        return place >= 1 && place <= positional.size()
                ? positional.get(place - 1).value()
                : variables.get(name);
    }

    /** As in {@code '$format'}. */
    private static boolean isInSqlString(List<WordPart> parts, int index) {
        return index > 0
                && index + 1 < parts.size()
                && parts.get(index - 1) instanceof WordPart.Literal before
                && parts.get(index + 1) instanceof WordPart.Literal after
                && before.text().endsWith("'")
                && after.text().startsWith("'");
    }

    private static void endPassage(Word word, List<Passage.Piece> pieces, List<ShellValue> sections) {
        if (!pieces.isEmpty()) {
            sections.add(ShellValue.of(List.of(new Passage(word, pieces, false))));
            pieces.clear();
        }
    }
}
