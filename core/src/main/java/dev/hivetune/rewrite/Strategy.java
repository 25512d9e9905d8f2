package dev.hivetune.rewrite;

import java.util.function.Function;

/** One way to rewrite what a rule has found. It only keeps the answer; whether it pays is for the chooser to say. */
public interface Strategy<S> {
    /** What {@code --strategy} takes. */
    String name();

    /** Whether it is a candidate where nobody has forced it. {@code measured} tells that all the tables have statistics. */
    default boolean suits(S site, boolean measured) {
        return true;
    }

    Offer offer(S site);

    static <S> Strategy<S> of(String name, Function<S, ? extends Offer> offers) {
        return new Strategy<>() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public Offer offer(S site) {
                return offers.apply(site);
            }
        };
    }
}
