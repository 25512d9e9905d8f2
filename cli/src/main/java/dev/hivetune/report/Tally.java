package dev.hivetune.report;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts what a run came upon, by kind and by rule. */
public final class Tally {
    public enum Kind {
        /** One that {@code optimize} made. */
        CHANGE("change"),
        /** One that {@code optimize} would make. */
        REWRITE("rewrite"),
        /** A fault that is left to the user. */
        FINDING("finding"),
        SYNTAX_ERROR("syntax error"),
        /** A rule's pattern where it does no harm. */
        FINE("place"),
        NOTE("note");

        private final String noun;

        Kind(String noun) {
            this.noun = noun;
        }

        String noun() {
            return noun;
        }
    }

    private final Map<Kind, Map<String, Long>> counts = new EnumMap<>(Kind.class);
    private final Map<Kind, Set<String>> files = new EnumMap<>(Kind.class);

    public static Tally of(List<Diagnostic> diagnostics) {
        Tally tally = new Tally();
        diagnostics.forEach(tally::add);
        return tally;
    }

    public void add(Diagnostic diagnostic) {
        add(kindOf(diagnostic), diagnostic);
    }

    public void add(Optimized result) {
        result.changes().forEach(change -> add(Kind.CHANGE, change.finding()));
        result.syntaxErrors().forEach(this::add);
        for (Optimized.LeftAlone left : result.leftAlone()) {
            add(left.standing() == Optimized.Standing.HARMLESS ? Kind.FINE : kindOf(left.finding()), left.finding());
        }
    }

    public long count(Kind kind) {
        return rules(kind).stream().mapToLong(rule -> count(kind, rule)).sum();
    }

    long count(Kind kind, String rule) {
        return counts.getOrDefault(kind, Map.of()).getOrDefault(rule, 0L);
    }

    Set<String> rules(Kind kind) {
        return counts.getOrDefault(kind, Map.of()).keySet();
    }

    /** How many have something of one of these kinds. */
    long files(List<Kind> kinds) {
        return kinds.stream()
                .flatMap(kind -> files.getOrDefault(kind, Set.of()).stream())
                .distinct()
                .count();
    }

    private void add(Kind kind, Diagnostic diagnostic) {
        counts.computeIfAbsent(kind, first -> new HashMap<>()).merge(diagnostic.rule(), 1L, Long::sum);
        files.computeIfAbsent(kind, first -> new HashSet<>())
                .add(diagnostic.source().name());
    }

    private static Kind kindOf(Diagnostic diagnostic) {
        if (diagnostic.isSyntaxError()) {
            return Kind.SYNTAX_ERROR;
        } else if (diagnostic.isNote()) {
            return Kind.NOTE;
        }
        return diagnostic.cure() == Diagnostic.Cure.REWRITE ? Kind.REWRITE : Kind.FINDING;
    }
}
