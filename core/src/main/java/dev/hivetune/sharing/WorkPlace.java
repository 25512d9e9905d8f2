package dev.hivetune.sharing;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a job does a piece of work. A whole repository has many, so it holds no tree, and its statement is read again when needed.
 *
 * @param ctes the CTEs that it reads
 * @param index among the pieces of its statement
 * @param destination what the statement writes. Two files that write the same are versions of one job.
 */
record WorkPlace(
        Source script,
        Span statement,
        Span span,
        List<Span> ctes,
        int index,
        Catalog session,
        Statistics statistics,
        Set<TableName> written,
        String destination) {
    static final Comparator<WorkPlace> IN_FILE_ORDER = Comparator.comparing(WorkPlace::file)
            .thenComparingInt(place -> place.inFile().start());

    String file() {
        return script.name();
    }

    Span inFile() {
        return script.spanInFile(span);
    }

    /** With its CTEs. */
    int length() {
        return Stream.concat(Stream.of(span), ctes.stream())
                .mapToInt(part -> part.end() - part.start())
                .sum();
    }

    /** Whether some of another piece of its file is part of its work. */
    boolean covers(WorkPlace other) {
        return Stream.concat(Stream.of(span), ctes.stream())
                .map(script::spanInFile)
                .anyMatch(other.inFile()::overlaps);
    }

    Position position() {
        return script.position(span.start());
    }

    /** With spans that count from the start of the statement. */
    SharedWork reread() {
        return SharedWork.in(bind(script.text(statement)).get(0), written).get(index);
    }

    /** Of edits to what {@link #reread} gives. */
    Edits inScript(List<Edit> edits) {
        return new Edits(edits.stream()
                .map(edit -> new Edit(
                        new Span(
                                statement.start() + edit.span().start(),
                                statement.start() + edit.span().end()),
                        edit.replacement()))
                .toList());
    }

    /** In the session that the statement has. */
    List<ScriptStatement> bind(String text) {
        List<ScriptStatement> statements = new ArrayList<>();
        BoundScript.inParts(
                ScriptParser.parse(new Source(file(), text)),
                session.withTables(session::find),
                statistics,
                part -> statements.addAll(part.statements()));
        return statements;
    }
}
