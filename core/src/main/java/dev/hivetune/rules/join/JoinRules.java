package dev.hivetune.rules.join;

import dev.hivetune.rewrite.Rule;
import dev.hivetune.rules.repeat.NeedlessDistinct;
import dev.hivetune.rules.repeat.RescannedDays;
import java.util.List;

/** The rules about joins that multiply rows. */
public final class JoinRules {
    public static final List<Rule> ALL = List.of(
            new UnusedJoin(),
            new NeedlessDistinct(),
            new OrJoin(),
            new RangeJoin(),
            new ManyToManyJoin(),
            new KeylessJoin(),
            new RescannedDays());

    private JoinRules() {}
}
