package dev.hivetune.verify;

import dev.hivetune.verify.table.Database;
import java.util.function.Predicate;

/** Takes rows out of a database for as long as it still shows the difference. */
final class Shrinker {
    private Shrinker() {}

    /** Halves first, then smaller runs of rows, and last single rows until none can go. */
    static Database shrink(Database start, Predicate<Database> stillDiffers) {
        Database database = start;
        int run = Math.max(1, database.size() / 2);
        while (true) {
            int before = database.size();
            for (int from = 0; from < database.size(); ) {
                Database smaller = database.without(from, from + run);
                if (smaller.keepsItsKeys() && stillDiffers.test(smaller)) {
                    database = smaller;
                } else {
                    from += run;
                }
            }
            if (run == 1 && database.size() == before) {
                return database;
            }
            run = Math.max(1, run / 2);
        }
    }
}
