package dev.hivetune.rewrite;

/** What a strategy has for a site. */
public sealed interface Offer permits Candidate, Offer.Misfit {
    /** Why the strategy cannot be used there. */
    record Misfit(String reason) implements Offer {}
}
