package dev.hivetune.hivetests.rewrites.generated;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * The seeded decisions behind one script. Each has a name and does not depend on the others, so one can be put back to
 * its plainest option, the first, while the rest of the script stays as it was. That is how a failure shrinks.
 */
public final class Choices {
    private final long seed;
    private final Set<String> plainest;
    private final Set<String> redrawn;
    private final Set<String> made = new LinkedHashSet<>();

    public Choices(long seed) {
        this(seed, Set.of(), Set.of());
    }

    private Choices(long seed, Set<String> plainest, Set<String> redrawn) {
        this.redrawn = redrawn;
        this.seed = seed;
        this.plainest = plainest;
    }

    public long seed() {
        return seed;
    }

    /** The names of the decisions so far that did not take their plainest option. */
    public List<String> made() {
        return List.copyOf(made);
    }

    public Choices withPlainest(String name) {
        Set<String> more = new HashSet<>(plainest);
        more.add(name);
        return new Choices(seed, more, redrawn);
    }

    /** With some decisions drawn a second time. */
    public Choices withOther(Set<String> names) {
        return new Choices(seed, plainest, names);
    }

    <T> T pick(String name, List<T> options) {
        return options.get(index(name, random(name).nextInt(options.size())));
    }

    String pick(String name, String... options) {
        return pick(name, List.of(options));
    }

    boolean oneIn(int times, String name) {
        return index(name, random(name).nextInt(times) == 0 ? 1 : 0) == 1;
    }

    /** One of the options once in so many scripts, and otherwise nothing. */
    Optional<String> oneIn(int times, String name, List<String> options) {
        return oneIn(times, name) ? Optional.of(pick("which " + name, options)) : Optional.empty();
    }

    private int index(String name, int drawn) {
        if (drawn == 0 || plainest.contains(name)) {
            return 0;
        }
        made.add(name);
        return drawn;
    }

    private SplittableRandom random(String name) {
        return new SplittableRandom(
                new SplittableRandom(seed).nextLong() + (redrawn.contains(name) ? name + " again" : name).hashCode());
    }
}
