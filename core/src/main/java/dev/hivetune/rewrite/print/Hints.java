package dev.hivetune.rewrite.print;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A block's hint, split by what it applies to. Those about joins go wherever the FROM clause goes. All others, such as
 * REPARTITION, apply to the block's output and stay.
 */
record Hints(Optional<String> aboutInput, Optional<String> aboutOutput) {
    private static final Pattern ENTRY = Pattern.compile("(\\w+)\\s*(?:\\([^)]*\\))?");
    private static final Set<String> OF_JOINS = Set.of(
            "mapjoin",
            "streamtable",
            "semi",
            "pkfk_join",
            "broadcast",
            "broadcastjoin",
            "merge",
            "mergejoin",
            "shuffle_merge",
            "shuffle_hash",
            "shuffle_replicate_nl");

    static Hints of(Relation.Block block) {
        return block.syntax()
                .projection()
                .hint()
                .map(hint -> of(hint.text()))
                .orElse(new Hints(Optional.empty(), Optional.empty()));
    }

    static boolean nameAnyOf(Select select, List<? extends Relation> sources) {
        Set<String> named = select.projection().hint().stream()
                .flatMap(hint ->
                        Pattern.compile("\\W+").splitAsStream(hint.text().toLowerCase(Locale.ROOT)))
                .collect(toSet());
        return sources.stream()
                .flatMap(source -> FromClause.alias(source).stream())
                .map(Name::key)
                .anyMatch(named::contains);
    }

    private static Hints of(String hint) {
        List<String> ofJoins = new ArrayList<>();
        List<String> others = new ArrayList<>();
        ENTRY.matcher(hint)
                .results()
                .forEach(entry -> (OF_JOINS.contains(entry.group(1).toLowerCase(Locale.ROOT)) ? ofJoins : others)
                        .add(entry.group()));
        if (ofJoins.isEmpty()) {
            return new Hints(Optional.empty(), Optional.of(hint));
        }
        return others.isEmpty()
                ? new Hints(Optional.of(hint), Optional.empty())
                : new Hints(joined(ofJoins), joined(others));
    }

    private static Optional<String> joined(List<String> entries) {
        return Optional.of("/*+ " + String.join(", ", entries) + " */");
    }
}
