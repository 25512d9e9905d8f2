package dev.hivetune.hive.format;

import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.ColumnType;
import org.apache.hadoop.mapred.JobConf;

/** What Hive holds to when it is told nothing else. */
public final class HiveDefaults {
    private HiveDefaults() {}

    private static final class Loaded {
        static final JobConf ALL = new JobConf(false);

        static {
            for (HiveConf.ConfVars setting : HiveConf.ConfVars.values()) {
                if (setting.getDefaultExpr() != null) {
                    ALL.set(setting.varname, setting.getDefaultExpr());
                }
            }
        }
    }

    /** Hive's defaults override those of its libraries: ORC, for one, would otherwise match columns by name. */
    static JobConf newJob() {
        return new JobConf(Loaded.ALL);
    }

    public static Optional<String> setting(String key) {
        return Optional.ofNullable(HiveConf.getConfVars(key)).map(HiveConf.ConfVars::getDefaultValue);
    }

    /** Whether the metastore lets a column change from one type to the other. */
    public static boolean allowsTypeChange(String from, String to) {
        return ColumnType.areColTypesCompatible(ColumnType.getTypeName(from), ColumnType.getTypeName(to));
    }
}
