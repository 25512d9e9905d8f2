package dev.hivetune.rewrite;

import java.util.Optional;
import java.util.function.Supplier;

/** A strategy's result at one site: a rewrite, or the reason why it has none. */
public sealed interface Offer permits Candidate, Offer.Inapplicable {
    record Inapplicable(String reason) implements Offer {}

    /** The offer is built only if there is no reason against it. */
    static Offer unless(Optional<String> reasonAgainst, Supplier<? extends Offer> offer) {
        return reasonAgainst.<Offer>map(Inapplicable::new).orElseGet(offer);
    }
}
