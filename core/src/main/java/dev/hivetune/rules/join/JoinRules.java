package dev.hivetune.rules.join;

import dev.hivetune.rewrite.Rule;
import java.util.List;

/** The rules about joins that multiply rows. */
public final class JoinRules {
    public static final List<Rule> ALL = List.of();

    private JoinRules() {}
}
