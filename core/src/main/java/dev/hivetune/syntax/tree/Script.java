package dev.hivetune.syntax.tree;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A parsed script, as Hive reads it. Comments and semicolons lie between the statements' spans.
 *
 * @param sparkReadings what Spark reads in place of some statements, by their offsets
 */
public record Script(Source source, List<Statement> statements, Map<Integer, Statement> sparkReadings) {
    private static final int LINES_NAMED = 10;

    /** As Spark reads it, where the forms that only Spark takes are no errors. */
    public Script onSpark() {
        return sparkReadings.isEmpty()
                ? this
                : new Script(
                        source,
                        statements.stream()
                                .map(statement -> sparkReadings.getOrDefault(
                                        statement.span().start(), statement))
                                .toList(),
                        Map.of());
    }

    /** All the pasted text is one error, at its first place. */
    public List<Problem> syntaxErrors() {
        return Stream.concat(unparsed(false), pastedText().stream())
                .sorted(Comparator.comparingInt(problem -> problem.span().start()))
                .toList();
    }

    /** The notes and shell commands between the statements, if there are any. */
    public Optional<Problem> pastedText() {
        List<Problem> places = unparsed(true).toList();
        List<Integer> lines = places.stream()
                .map(place -> source.position(place.span().start()).line())
                .distinct()
                .skip(1)
                .toList();
        if (lines.isEmpty()) {
            return places.stream().findFirst();
        }
        String named = lines.stream().limit(LINES_NAMED).map(String::valueOf).collect(joining(", "))
                + (lines.size() > LINES_NAMED ? " and " + (lines.size() - LINES_NAMED) + " more" : "");
        return Optional.of(new Problem(
                places.get(0).span(),
                places.get(0).message() + "; more text that is not SQL starts on "
                        + (lines.size() == 1 ? "line " : "lines ") + named));
    }

    private Stream<Problem> unparsed(boolean isPasted) {
        return statements.stream()
                .flatMap(
                        statement -> statement instanceof Statement.Unparsed unparsed && unparsed.isPasted() == isPasted
                                ? Stream.of(unparsed.problem())
                                : Stream.empty());
    }
}
