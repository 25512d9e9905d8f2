package dev.hivetune.optimize;

/** For tests that run the rules thousands of times, or that do the checking themselves. */
public final class Ungated {
    private Ungated() {}

    public static Optimizer optimizer(Options options) {
        return new Optimizer(options, rewrite -> new Gate.Passed("not checked"));
    }
}
