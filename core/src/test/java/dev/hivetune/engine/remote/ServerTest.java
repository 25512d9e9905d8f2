package dev.hivetune.engine.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ServerTest {
    @Test
    void theDriverGetsEveryOptionAndTheLoginApart() {
        Server server = new Server(
                "jdbc:hive2://edge/Web;user=bo;principal=hive/edge@A;password=a%3B=b;ssl=true?q=1#v=2",
                Optional.of("ann"), Optional.empty());

        assertThat(server.driverUrl()).isEqualTo("jdbc:hive2://edge:10000/Web;principal=hive/edge@A;ssl=true?q=1#v=2");
        assertThat(server.login()).containsOnly(Map.entry("user", "ann"), Map.entry("password", "a;=b"));
        assertThat(server).hasToString("jdbc:hive2://edge/web");
    }

    @Test
    void aQuorumKeepsZooKeepersOwnDefaultPort() {
        String url = "jdbc:hive2://one,two/;serviceDiscoveryMode=zooKeeper";

        assertThat(Server.at(url).driverUrl()).isEqualTo(url);
    }

    @Test
    void messagesLoseTheUrlAndEachSecretInIt() {
        Server server = new Server(
                "jdbc:hive2://edge:1/;trustStorePassword=one%21;http.cookie.c=two?fs.s3a.secret.key=three",
                Optional.of("ann"), Optional.of("four"));

        assertThat(server.redactLogin("jdbc:hive2://other:2/;x=y: one! one%21 two three four ann cannot"))
                .isEqualTo("the server *** *** *** *** *** *** cannot");
    }
}
