package dev.hivetune.hivetests.rewrites.generated;

import java.util.List;

/** Draws scripts for the rules about joins that multiply rows. */
final class JoinScripts {
    static final List<Scripts.Shape> ON_HIVE = List.of();
    static final List<Scripts.Shape> ON_SPARK = List.of();

    private JoinScripts() {}
}
