package dev.hivetune.shell;

import static java.util.stream.Collectors.joining;

import dev.hivetune.shell.flow.ClientCall;
import dev.hivetune.shell.flow.Passage;
import dev.hivetune.shell.flow.ShellValue;
import dev.hivetune.shell.parse.WordPart;
import dev.hivetune.syntax.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Spells the shell's expansions as Hive's placeholders: {@code $day} as {@code ${day}}. Two share a name only if they
 * are sure to be the same text, and none takes the name of one of Hive's own variables in the script.
 */
final class PlaceholderNames {
    private static final Pattern HIVE_VARIABLE =
            Pattern.compile("(?i)[{:](\\w++)}|\\bset\\s++(?:\\w++:)?(\\w++)\\s*+=");
    private static final Pattern TABLE_NAME = Pattern.compile("[A-Za-z_]\\w*+(?:\\.\\w++)?");
    private static final Pattern NO_NAME = Pattern.compile("\\W++");

    /** Messages quote the name, so it ends before the first argument that is long enough to be a password. */
    private static final Pattern ARGUMENTS = Pattern.compile(" \\w{3}.*+");

    private static final int LONGEST = 30;

    /** A variable is told by its value; a repeatable computation by its spelling in its word. */
    private record Identity(String spelling, Optional<ShellValue> value, Optional<Span> word) {}

    private final Set<String> taken = new HashSet<>();
    private final Map<Identity, String> names = new HashMap<>();
    private final Map<String, String> constants = new LinkedHashMap<>();

    PlaceholderNames(ClientCall call) {
        String literal = call.text().stream()
                .flatMap(passage -> passage.pieces().stream())
                .map(piece -> piece.literal().orElse("?"))
                .collect(joining());
        HIVE_VARIABLE
                .matcher(literal)
                .results()
                .forEach(found -> taken.add(Objects.requireNonNullElse(found.group(1), found.group(2))));
        call.settings().keySet().forEach(key -> taken.add(key.replace("hivevar:", "")));
    }

    String of(Passage passage, Passage.Piece piece) {
        WordPart.Expansion expansion = (WordPart.Expansion) piece.part();
        String spelling = expansion instanceof WordPart.Variable variable ? variable.name() : expansion.spelling();
        Identity identity = expansion instanceof WordPart.Computed && expansion.isRepeatable()
                ? new Identity(
                        spelling, Optional.empty(), Optional.of(passage.word().span()))
                : new Identity(spelling, piece.value(), Optional.empty());
        String subject = ARGUMENTS.matcher(wordsOf(spelling)).replaceFirst(" ");
        return "${" + names.computeIfAbsent(identity, first -> fresh(subject, first.value())) + "}";
    }

    /** A placeholder for something that is not in the script's text. */
    String unknown(String subject) {
        return "${" + fresh(wordsOf(subject), Optional.empty()) + "}";
    }

    /** Those that always hold the same database or table, by which the schema is found. */
    Map<String, String> constants() {
        return constants;
    }

    private static String wordsOf(String text) {
        return NO_NAME.matcher(text).replaceAll(" ").strip();
    }

    private String fresh(String subject, Optional<ShellValue> content) {
        String words = subject.replace(' ', '_');
        String stem = words.isEmpty() ? "shell" : words.substring(0, Math.min(words.length(), LONGEST));
        String name = stem;
        while (!taken.add(name)) {
            name = (name.equals(stem) ? stem : name) + "_" + taken.size();
        }
        String chosen = name;
        content.flatMap(ShellValue::sketch)
                .filter(TABLE_NAME.asMatchPredicate())
                .ifPresent(value -> constants.put(chosen, value));
        return name;
    }
}
