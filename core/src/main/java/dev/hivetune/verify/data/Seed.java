package dev.hivetune.verify.data;

import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A source of values that matter to some expression, not yet of any column's type. */
interface Seed {
    @Nullable
    Object grow(Random random);
}
