package dev.hivetune.optimize;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** How many statements were read and how many were not, for each engine. A call whose text is unknown counts as one. */
public record Coverage(List<Count> counts) {
    public static final Coverage NONE = new Coverage(List.of());

    public record Count(String engine, long read, long notRead) {}

    static Coverage of(String engine, long read, long notRead) {
        return read + notRead == 0 ? NONE : new Coverage(List.of(new Count(engine, read, notRead)));
    }

    static Coverage of(Target target, List<Statement> statements, Predicate<Statement> isUnknown) {
        long notRead = statements.stream()
                .filter(statement -> statement instanceof Statement.Unparsed
                        || (statement instanceof Statement.Opaque opaque
                                && (opaque.gap().isPresent() || isUnknown.test(opaque))))
                .count();
        List<String> others = statements.stream()
                .flatMap(statement ->
                        statement instanceof Statement.Opaque opaque ? opaque.dialect().stream() : Stream.empty())
                .toList();
        return others.stream()
                .map(dialect -> of(dialect, 0, 1))
                .reduce(
                        of(EngineFamily.of(target).title(), statements.size() - notRead, notRead - others.size()),
                        Coverage::plus);
    }

    /** With the engines in alphabetical order. */
    Coverage plus(Coverage other) {
        Map<String, Count> sums = new TreeMap<>();
        Stream.concat(counts.stream(), other.counts.stream())
                .forEach(count -> sums.merge(
                        count.engine(),
                        count,
                        (one, more) ->
                                new Count(one.engine(), one.read() + more.read(), one.notRead() + more.notRead())));
        return new Coverage(List.copyOf(sums.values()));
    }
}
