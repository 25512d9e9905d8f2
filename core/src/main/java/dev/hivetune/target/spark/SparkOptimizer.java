package dev.hivetune.target.spark;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Volume;
import dev.hivetune.dialect.Dialect;
import dev.hivetune.dialect.SparkSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.syntax.tree.Select;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Spark does by itself under some settings. Where a script sets nothing, Spark's defaults hold. */
public record SparkOptimizer(Settings settings) {

    private static final Pattern BROADCAST_HINT = Pattern.compile("(?i)\\b(broadcast|broadcastjoin|mapjoin)\\s*\\(");
    private static final long DEFAULT_PARTITIONS = 200;

    private static final long SPLIT_BYTES = 128 * Amounts.MEGABYTE;

    /** A job that is worth tuning is taken to get at least this many tasks a stage. */
    private static final int LEAST_TASKS = 16;

    /** Whether a bad cast, an overflow or a division by zero may be an error, on any version that the target may be. */
    public boolean mayBeAnsi() {
        return settings.target().isSpark()
                && settings.get(SparkSetting.ANSI)
                        .map(value -> !value.equalsIgnoreCase("false"))
                        .orElseGet(() -> settings.target().onAnyVersion(Dialect::isAnsiByDefault));
    }

    /** Those that run at once. A job is taken to have no more slots than a shuffle has tasks. */
    public long scanTasks(Volume read) {
        return Math.max(LEAST_TASKS, Math.min(shuffleTasks(), (long) Math.ceil(read.diskBytes() / SPLIT_BYTES)));
    }

    public long shuffleTasks() {
        return settings.get(SparkSetting.SHUFFLE_PARTITIONS)
                .filter(count -> count.matches("[1-9]\\d{0,8}"))
                .map(Long::parseLong)
                .orElse(DEFAULT_PARTITIONS);
    }

    /** Whether Spark copies a side of this size to every task, and so shuffles neither. */
    public boolean broadcasts(Volume side) {
        return side.diskBytes() <= broadcastBytes();
    }

    /** Spark obeys such a hint, whatever the sizes. */
    public static boolean asksForBroadcast(Select select) {
        return select.projection()
                .hint()
                .filter(hint -> BROADCAST_HINT.matcher(hint.text()).find())
                .isPresent();
    }

    private double broadcastBytes() {
        String limit = settings.get(SparkSetting.BROADCAST_LIMIT).orElse("");
        Matcher size = Pattern.compile("(-?\\d{1,18})([kmgt]?)b?").matcher(limit.toLowerCase(Locale.ROOT));
        return size.matches()
                ? Double.parseDouble(size.group(1)) * Math.pow(1024, " kmgt".indexOf(size.group(2)))
                : SparkSetting.BROADCAST_BYTES;
    }

    /** Adaptive execution cuts a heavy partition into pieces, and gives each a copy of the other side's. */
    public boolean splitsSkew(Relation.Join join, JoinSide heavy) {
        return !settings.isSwitchedOff(SparkSetting.ADAPTIVE_EXECUTION)
                && !settings.isSwitchedOff(SparkSetting.ADAPTIVE_SKEW_JOIN)
                && heavy.other().canBeCopied(join);
    }
}
