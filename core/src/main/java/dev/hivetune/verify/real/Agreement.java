package dev.hivetune.verify.real;

import dev.hivetune.engine.Result;
import dev.hivetune.hive.HiveType;
import java.util.List;
import java.util.Optional;

/** How one result, table or directory of a script compares with that of another. */
public sealed interface Agreement {

    record Same(long rows) implements Agreement {}

    /** The numbers are of the rows that were compared. */
    record OtherRows(long first, long second, Optional<Examples> examples) implements Agreement {}

    record OtherColumns(List<HiveType> first, List<HiveType> second) implements Agreement {}

    record OnlyInOne(boolean inFirst) implements Agreement {}

    record Undecided(String cause) implements Agreement {}

    /** A few rows of each side that the other lacks, or has less often. */
    record Examples(Result first, Result second) {}
}
