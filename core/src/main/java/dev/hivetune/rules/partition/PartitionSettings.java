package dev.hivetune.rules.partition;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cost.Gain;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.build.ScopedSettings;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings without which Hive refuses a dynamic insert, or stops it halfway. */
final class PartitionSettings {
    /** Above this, the partition column is more likely a mistake than the cap too low. */
    private static final long MOST_THAT_ARE_SENSIBLE = 10_000;

    private record Need(ScopedSettings.Setting setting, String reason) {}

    private PartitionSettings() {}

    /** One finding for all branches of a statement, since they share its settings. */
    static Optional<Finding> inspect(List<DynamicInsert> inserts) {
        ScriptStatement statement = inserts.get(0).statement();
        Settings settings = statement.settings();
        long partitions = inserts.stream()
                .mapToLong(insert -> new PartitionCount(insert).estimate().orElse(0))
                .max()
                .orElse(0);
        List<Need> needs = Stream.of(
                        enabled(settings),
                        inserts.stream().allMatch(DynamicInsert::hasStaticColumn)
                                ? Optional.<Need>empty()
                                : mode(settings),
                        cap(settings, HiveSetting.MAX_DYNAMIC_PARTITIONS_PER_NODE, partitions),
                        cap(settings, HiveSetting.MAX_DYNAMIC_PARTITIONS, partitions))
                .flatMap(Optional::stream)
                .toList();
        if (needs.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                inserts.get(0).span(),
                Severity.ERROR,
                needs.stream().map(Need::reason).collect(joining(", and ")),
                advice(statement, needs.stream().map(Need::setting).toList(), partitions)));
    }

    /** A value that the script itself chose may be a guard, which is not for a rewrite to lift. */
    private static Finding.Advice advice(
            ScriptStatement statement, List<ScopedSettings.Setting> settings, long partitions) {
        String text = ScopedSettings.asText(settings);
        if (partitions > MOST_THAT_ARE_SENSIBLE) {
            return new Finding.Suggestion(
                    "partition by a column with fewer values, or if that many are meant: " + text);
        }
        boolean isChosen = settings.stream()
                .anyMatch(setting -> statement.settings().get(setting.key()).isPresent());
        return ScopedSettings.rewrite(
                        statement, settings, "settings", Gain.stated("the insert no longer fails, with " + text))
                .filter(rewrite -> !isChosen)
                .orElseGet(() -> new Finding.Suggestion("before the insert, " + text));
    }

    private static Optional<Need> enabled(Settings settings) {
        return settings.isOn(HiveSetting.DYNAMIC_PARTITIONS)
                ? Optional.empty()
                : Optional.of(new Need(
                        new ScopedSettings.Setting(HiveSetting.DYNAMIC_PARTITIONS, "true"),
                        "dynamic partitions are switched off"));
    }

    private static Optional<Need> mode(Settings settings) {
        String mode = settings.value(HiveSetting.DYNAMIC_PARTITION_MODE);
        return mode.equalsIgnoreCase("strict")
                ? Optional.of(new Need(
                        new ScopedSettings.Setting(HiveSetting.DYNAMIC_PARTITION_MODE, "nonstrict"),
                        DynamicPartition.STRICT_MODE))
                : Optional.empty();
    }

    private static Optional<Need> cap(Settings settings, HiveSetting cap, long partitions) {
        String written = settings.value(cap);
        if (!written.matches("\\d{1,18}") || Long.parseLong(written) >= partitions) {
            return Optional.empty();
        }
        // Twice the estimate, in hundreds, leaves the table room to grow and still stops a runaway.
        long raised = (2 * Math.min(partitions, Integer.MAX_VALUE / 4) + 99) / 100 * 100;
        return Optional.of(new Need(
                new ScopedSettings.Setting(cap, String.valueOf(raised)),
                "about " + partitions + " partitions are more than the " + written + " that "
                        + (cap == HiveSetting.MAX_DYNAMIC_PARTITIONS_PER_NODE ? "one task" : "one statement")
                        + " may write"));
    }
}
