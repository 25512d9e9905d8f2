package dev.hivetune.verify.job;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.verify.program.Unverifiable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A test file: the rows that a job is given, and those that it must leave.
 *
 * @param job its path from the test's folder
 */
public record JobTest(
        Source source, String job, Map<String, String> variables, List<Section> given, List<Section> expected) {
    /**
     * The rows of one table or result.
     *
     * @param span from its title to the end of its last row
     */
    record Section(String subject, Span span, List<Heading> columns, List<List<Cell>> rows) {}

    record Heading(int offset, String name, Optional<String> type) {}

    /** Without a text, it is NULL. */
    record Cell(int offset, Optional<String> text) {}

    /** Throws {@link Unverifiable} at the first line that is not of the format. */
    public static JobTest parse(Source source) {
        return new JobTestParser(source).parse();
    }

    Unverifiable error(int offset, String cause) {
        return new Unverifiable(source.position(offset), cause);
    }
}
