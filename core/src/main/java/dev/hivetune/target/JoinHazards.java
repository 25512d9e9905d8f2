package dev.hivetune.target;

import java.util.List;

/** The hazards that the rewrites of joins meet. */
public final class JoinHazards {
    public static final List<Hazard> HIVE = List.of();
    public static final List<Hazard> SPARK = List.of();

    private JoinHazards() {}
}
