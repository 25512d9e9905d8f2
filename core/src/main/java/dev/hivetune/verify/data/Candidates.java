package dev.hivetune.verify.data;

import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** What the {@link Solver} tries for a variable. */
interface Candidates {
    /** A value that might make one condition come out differently. */
    @Nullable
    Object candidate(Variable variable, Node condition, Map<Variable, @Nullable Object> values, Random random);
}
