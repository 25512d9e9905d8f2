package dev.hivetune.rewrite;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One thing that must hold for a rewrite to keep the answer. */
public interface Precondition<S> {
    /** Why the site must stay as it is, if so. */
    Optional<String> reasonAgainst(S site);

    static <S> Precondition<S> refusing(Predicate<S> isUnfit, String reason) {
        return site -> isUnfit.test(site) ? Optional.of(reason) : Optional.empty();
    }

    static <S> Optional<String> firstUnmet(List<Precondition<S>> preconditions, S site) {
        return preconditions.stream()
                .flatMap(precondition -> precondition.reasonAgainst(site).stream())
                .findFirst();
    }
}
