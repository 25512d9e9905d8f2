package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HiveServerTest {
    @Test
    void serversAreTheVersionsAndEnginesThatTheyStandFor() {
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                List<HiveSession.Answer> answers = session.run("select version(); set hive.execution.engine");
                String version =
                        switch (server) {
                            case HIVE4 -> "4.0.1";
                            case HIVE3 -> "3.1.3";
                            case HIVE2 -> "2.3.10";
                        };
                assertThat(answers.get(0).rows().get(0)).startsWith(version);
                assertThat(answers.get(1).rows().get(0))
                        .endsWith("=" + Settings.of(server.target()).engine());
            }
        });
    }

    /** A server on every interface would also answer on the rest of the loopback range. */
    @ParameterizedTest
    @EnumSource
    void listensOnOneLoopbackAddressOnly(HiveServer server) throws IOException {
        InetSocketAddress neighbour =
                new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 2}), server.port());
        try (Socket socket = new Socket()) {
            assertThatThrownBy(() -> socket.connect(neighbour, 1000)).isInstanceOf(IOException.class);
        }
    }
}
