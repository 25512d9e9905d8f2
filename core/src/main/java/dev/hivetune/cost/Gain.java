package dev.hivetune.cost;

import java.util.List;
import java.util.Optional;

/** What a rewrite is expected to bring: its {@code effect} in words, and what is known about the size of that. */
public record Gain(String effect, Basis basis) {
    public sealed interface Basis {}

    /** The effect says it all, as when a statement no longer fails. */
    public record Stated() implements Basis {}

    /** From statistics. {@code working} is arithmetic that the user may want to check. */
    public record Estimated(Load before, Load after, Optional<String> working) implements Basis {}

    /** Without statistics, the shape of each plan is known and none of its sizes. */
    public record Assumed(String assumption, List<Outline> before, List<Outline> after) implements Basis {}

    /** A stage of unknown size. {@code busiest} says in words what its busiest task gets. */
    public record Outline(String name, Share share, String busiest) {
        public static Outline even(String name) {
            return new Outline(name, Share.EVEN, "an even share of the rows");
        }
    }

    /** How a stage's rows fall to its tasks. */
    public enum Share {
        EVEN,
        /** One task may get most of many rows. */
        LOPSIDED,
        /** So few rows that it does not matter. */
        SLIGHT
    }

    public static Gain stated(String effect) {
        return new Gain(effect, new Stated());
    }

    public static Gain estimated(String effect, Load before, Load after) {
        return new Gain(effect, new Estimated(before, after, Optional.empty()));
    }

    public static Gain estimated(String effect, Load before, Load after, String working) {
        return new Gain(effect, new Estimated(before, after, Optional.of(working)));
    }

    /** All of it, on one line. */
    public String text() {
        if (basis instanceof Estimated estimated) {
            return effect + "; " + estimated.after().comparedWith(estimated.before())
                    + estimated.working().map(working -> "; " + working).orElse("");
        }
        return basis instanceof Assumed assumed ? effect + "; " + assumed.assumption() : effect;
    }
}
