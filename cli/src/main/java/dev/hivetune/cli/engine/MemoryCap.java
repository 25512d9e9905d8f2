package dev.hivetune.cli.engine;

import com.sun.management.OperatingSystemMXBean;
import dev.hivetune.cli.UserError;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shares {@code --memory} between Java and DuckDB. */
final class MemoryCap {
    private static final Pattern SIZE = Pattern.compile("(?i)([0-9]{1,6}(?:\\.[0-9]{1,3})?) ?([mgt])(?:i?b)?");
    private static final long MEGABYTE = 1L << 20;
    private static final long SMALLEST = 512 * MEGABYTE;
    private static final long FOR_JAVA = 320 * MEGABYTE;

    /** DuckDB does not count all that it allocates against its limit. */
    private static final double COUNTED_SHARE = 0.8;

    private MemoryCap() {}

    static long forDuckDb(Optional<String> written) {
        long total = written.map(MemoryCap::parse).orElseGet(MemoryCap::halfOfTheMachine);
        return (long) ((total - FOR_JAVA) * COUNTED_SHARE);
    }

    private static long parse(String written) {
        Matcher size = SIZE.matcher(written);
        if (!size.matches()) {
            throw new UserError("--memory takes a size such as 800m or 2g, not '" + written + "'");
        }
        long unit = MEGABYTE << (10 * "mgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)));
        long bytes = (long) (Double.parseDouble(size.group(1)) * unit);
        if (bytes < SMALLEST) {
            throw new UserError("--memory must be at least " + SMALLEST / MEGABYTE + "m");
        }
        return bytes;
    }

    /** Or of its container's. */
    private static long halfOfTheMachine() {
        return Math.max(
                SMALLEST,
                ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize() / 2);
    }
}
