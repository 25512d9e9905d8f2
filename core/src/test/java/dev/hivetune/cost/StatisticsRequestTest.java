package dev.hivetune.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.TableName;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsRequestTest {
    private static final StatisticsRequest REQUEST = StatisticsRequest.of(
            Stream.of(new TableName("web", "visits"), new TableName("default", "{{ params.table }}")), true);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "it depends; %s would tell whether it fits | it depends; statistics would tell whether it fits",
                "that takes statistics, here from %s       | that takes statistics",
                "a; %s would tell; b                       | a; statistics would tell; b"
            })
    void aCommandIsTakenOutOfItsMessage(String form, String without) {
        String message = form.formatted(REQUEST.text());

        assertThat(StatisticsRequest.in(message)).isEqualTo(REQUEST);
        assertThat(StatisticsRequest.omittedFrom(message)).isEqualTo(without);
    }
}
