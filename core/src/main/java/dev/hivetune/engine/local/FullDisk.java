package dev.hivetune.engine.local;

import dev.hivetune.engine.local.duck.DuckFailure;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a full disk behind a failure. Java has no exception for one, only the words of the system or of DuckDB. */
final class FullDisk {
    private static final Pattern NO_SPACE =
            Pattern.compile("No space left on device|Disk quota exceeded|not enough space on the disk");
    private static final Pattern NO_SPACE_TO_SPILL = Pattern.compile("failed to offload data block");

    private FullDisk() {}

    static Optional<String> explain(Throwable failure, Path warehouse) {
        if (says(failure, NO_SPACE_TO_SPILL)) {
            return Optional.of("the disk is too full for the rows that do not fit in memory, and the statement changed"
                    + " nothing; free some space, or raise --memory");
        }
        if (failure instanceof DuckFailure && failure.getCause() instanceof LinkageError && says(failure, NO_SPACE)) {
            return Optional.of("the disk is full, so " + failure.getMessage());
        }
        return says(failure, NO_SPACE)
                ? Optional.of(
                        "the disk is full (no space left on device), and the statement changed nothing; free some space for "
                                + warehouse + ", or for the folder that it writes to")
                : Optional.empty();
    }

    private static boolean says(Throwable failure, Pattern words) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause ->
                        words.matcher(String.valueOf(cause.getMessage())).find());
    }
}
