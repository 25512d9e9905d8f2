package dev.hivetune.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.dialect.HiveSetting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            HIVE4,    MAP_AGGREGATION,        ,      true,  true
            HIVE4,    MAP_AGGREGATION,        FALSE, false, false
            HIVE4,    MAP_AGGREGATION,        no,    true,  true
            HIVE4,    SKEW_IN_DATA,           yes,   false, false
            HIVE4,    SKEW_IN_DATA,           True,  true,  true
            HIVE2,    VECTORIZATION,          ,      false, false
            ANY_HIVE, HYBRID_GRACE_HASH_JOIN, ,      false, true
            ANY_HIVE, ANTI_JOIN,              ,      true,  true
            HIVE3,    ANTI_JOIN,              ,      false, false
            HIVE3,    ANTI_JOIN,              true,  true,  false
            """)
    void aSwitchHasTheDefaultOfItsVersion(
            Target target, HiveSetting setting, String value, boolean isOn, boolean mayBeOn) {
        Settings settings =
                value == null ? Settings.of(target) : Settings.of(target).with(setting.key(), value);
        assertThat(settings.isOn(setting)).isEqualTo(isOn);
        assertThat(settings.mayBeOn(setting)).isEqualTo(mayBeOn);
    }

    @Test
    void whatIsNoNumberLeavesTheDefault() {
        Settings unknown = Settings.defaults().with("hive.exec.reducers.max", "${most}");
        assertThat(unknown.getNumber(HiveSetting.MAX_REDUCERS)).isEmpty();
        assertThat(unknown.number(HiveSetting.MAX_REDUCERS)).isEqualTo(1009);
        assertThat(unknown.with("hive.exec.reducers.max", "7").number(HiveSetting.MAX_REDUCERS))
                .isEqualTo(7);
    }

    @Test
    void javaOptionsAreNotTakenFromAServerSinceTheyMayHoldPasswords() {
        assertThat(HiveSetting.values())
                .filteredOn(setting -> setting.key().endsWith(".opts"))
                .isNotEmpty()
                .noneMatch(HiveSetting::isSurveyed);
    }
}
