package dev.hivetune.engine.statistics;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcidLayoutTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            base_0000010/b delta_0000011_0000011_0000/b     | base_0000009/b delta_0000010_0000010_0000/b
            base_5/b delete_delta_6_6_0/b                   | delete_delta_5_5_0/b delta_1_5/b 000000_0 sub/000000_0
            000000_0 sub/000000_0 delta_1_1_0/b             | _SUCCESS .hive-staging_1/b delta_1_1_0/_orc_acid_version
            delta_1_3/b delete_delta_1_3/b delta_4_4_0/b    | delta_1_2/b delta_3_3_0/b delete_delta_2_2_0/b
            delta_7_7_0/b delta_7_7_1/b delete_delta_7_7_1/b| _tmp_1/base_7/b
            delta_7_7/b                                     | delta_7_7_0/b delta_7_7_1/b
            base_4_v0000020/b delta_5_6_v0000031/b          | base_4/b base_4_v0000012/b delta_5_6_v0000030/b
            base_-9223372036854775808/b delta_1_1_0/b       | 000000_0
            delta_1_1_0/HIVE_UNION_SUBDIR_1/b base_camp/b   | delta_1_1_0/_tmp.b
            """)
    void aQueryReadsOnlyWhatNothingReplaces(String current, String others) {
        Map<String, Long> files =
                Stream.of((current + " " + others).split(" ", -1)).collect(toMap(file -> file, file -> 1L));

        assertThat(new AcidLayout(files).current().files()).containsOnlyKeys(current.split(" ", -1));
    }
}
