package dev.hivetune.hive.format;

import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.ColumnType;

/** What Hive holds to when it is told nothing else. */
public final class HiveDefaults {
    private HiveDefaults() {}

    public static Optional<String> setting(String key) {
        return Optional.ofNullable(HiveConf.getConfVars(key)).map(HiveConf.ConfVars::getDefaultValue);
    }

    /** Whether the metastore lets a column change from one type to the other. */
    public static boolean allowsTypeChange(String from, String to) {
        return ColumnType.areColTypesCompatible(from, to);
    }
}
