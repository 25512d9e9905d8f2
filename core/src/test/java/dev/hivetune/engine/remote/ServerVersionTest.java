package dev.hivetune.engine.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Target;
import dev.hivetune.engine.ConnectionException;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerVersionTest {
    private static final int DRIVERS_PROTOCOL = 10;

    @ParameterizedTest
    @CsvSource({
        "2.3.0, HIVE2",
        "2.3.9-amzn-2, HIVE2",
        "2.10.1, HIVE2",
        "3.0.0, HIVE3",
        "3.1.0.3.1.4.0-315, HIVE3",
        "3.1.3000.7.1.7.0-551, HIVE3",
        "4.0.0-beta-1, HIVE4",
        "10.0.0, HIVE4",
        "Unknown, ANY_HIVE"
    })
    void theTargetIsTheServersVersion(String version, Target target) throws IOException {
        try (MockServer server = new MockServer(version, DRIVERS_PROTOCOL, statement -> Optional.of(""));
                RemoteEngine engine = RemoteEngine.open(server.options())) {
            assertThat(engine.target()).isEqualTo(target);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.2.0", "2.1.1-cdh6.3.2", "2.1.0.2.6.5.0-292", "1.2.1000.2.6.5.0-292", "0.13.1"})
    void anOldServerThatConnectsIsLeftBeforeAnyStatement(String version) throws IOException {
        try (MockServer server = new MockServer(version, DRIVERS_PROTOCOL, statement -> Optional.of(""))) {
            assertThatThrownBy(() -> RemoteEngine.open(server.options()))
                    .isInstanceOf(ConnectionException.class)
                    .hasMessageContaining("it is version " + version + ", older than Hive 2.3");
            assertThat(server.calls()).containsExactly("OpenSession", "GetInfo", "GetInfo", "CloseSession");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.1.0", "3.5.10", "4.0.1"})
    void sparksThriftServerIsNotTakenForTheHiveOfItsNumber(String version) throws IOException {
        try (MockServer server = new MockServer("Spark SQL", version, DRIVERS_PROTOCOL, statement -> Optional.of(""))) {
            assertThatThrownBy(() -> RemoteEngine.open(server.options()))
                    .isInstanceOf(ConnectionException.class)
                    .hasMessageContaining("it is Spark's Thrift server");
            assertThat(server.calls()).doesNotContain("ExecuteStatement").endsWith("CloseSession");
        }
    }

    @ParameterizedTest
    @CsvSource({"1.1.0-cdh5.16.2, 7", "1.2.2, 8", "2.1.1, 9"})
    void anOldServerThatRefusesTheProtocolIsKnownByThat(String version, int protocol) throws IOException {
        try (MockServer server = new MockServer(version, protocol, statement -> Optional.of(""))) {
            assertThatThrownBy(() -> RemoteEngine.open(server.options()))
                    .isInstanceOf(ConnectionException.class)
                    .hasMessageContaining("older than Hive 2.3")
                    .hasMessageNotContaining("TOpenSessionReq");
        }
    }
}
