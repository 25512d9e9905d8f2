package dev.hivetune.cost;

import java.util.Optional;

/**
 * How one form of some statements compares with the form that the user wrote.
 *
 * @param gain of the whole statements
 * @param score of two forms of the same statements, the one with the lower score is better; as written it is 1
 * @param objection why the form does not pay, if it does not
 */
public record Payoff(Gain gain, double score, Optional<String> objection) {
    public boolean pays() {
        return objection.isEmpty();
    }
}
