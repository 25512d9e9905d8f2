package dev.hivetune.optimize;

import static java.util.stream.Collectors.joining;

import dev.hivetune.rules.Rule;
import dev.hivetune.rules.distinct.DistinctBottleneck;
import java.util.List;

/** Every rule, in the order in which they are applied. */
public final class Rules {
    public static final List<Rule> ALL = List.of(new DistinctBottleneck());

    private Rules() {}

    /** An unknown name is an {@link IllegalArgumentException} with a message for the user. */
    public static Rule named(String name) {
        return ALL.stream()
                .filter(rule -> rule.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no rule '" + name + "'; the rules are: "
                        + ALL.stream().map(Rule::name).collect(joining(", "))));
    }
}
