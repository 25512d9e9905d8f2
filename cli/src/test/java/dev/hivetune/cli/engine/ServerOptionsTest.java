package dev.hivetune.cli.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerOptionsTest {
    @TempDir
    Path folder;

    /** Nothing listens on PORT. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            run -u jdbc:hive2://127.0.0.1:PORT/web;user=ann;password=hunter2 => /web: Connection refused
            run -u jdbc:hive2://127.0.0.1:PORT/;transportMode=http;http.header.Key=hunter2 => Connection refused
            run -u jdbc:hive2://127.0.0.1:PORT/;ssl=true;sslTrustStore=none;trustStorePassword=hunter2 => none
            run -u jdbc:hive2://127.0.0.1:PORT/;jwt=hunter2;jwt=hunter2 => Multiple values for property jwt
            run -u jdbc:hive2://127.0.0.1:PORT/;passwrd=hunter2?x=hunter2#y=hunter2 => Connection refused
            run -u jdbc:hive2://127.0.0.1:PORT;password=hunter2 => with a / before the first ;
            run -u jdbc:hive2://ann:hunter2@127.0.0.1:PORT/ => no user before the host
            run -u jdbc:hive2://127.0.0.1:PORT/web,password=hunter2 => must have the form
            run -u jdbc:hive://127.0.0.1:PORT/;password=hunter2 => must have the form
            run -u jdbc:hive2:///;password=hunter2 => must have the form
            run -u jdbc:hive2://127.0.0.1:PORT/;password=hunter2^ => a character that a URL cannot hold
            run -u jdbc:hive2://127.0.0.1:PORT/;initFile=a.hql;password=hunter2 => give the file to run with -i
            run -u jdbc:hive2://127.0.0.1:PORT/ -p hunter2 => give -w FILE
            run -u jdbc:hive2://127.0.0.1:PORT/ -phunter2 => give -w FILE
            run -u jdbc:hive2://127.0.0.1:PORT/ --password=hunter2 => give -w FILE
            run -u jdbc:hive2://127.0.0.1:PORT/ --pwd=hunter2 => Unknown option
            run -u jdbc:hive2://127.0.0.1:PORT/ -P hunter2 => Unknown option
            run -u jdbc:hive2://127.0.0.1:PORT/ -w hunter2 => there is no such file
            run -u jdbc:hive2://127.0.0.1:PORT/ -n ann hunter2 => Unmatched argument
            run -u jdbc:hive2://127.0.0.1:PORT/; password=hunter2 => argument 4 looks like part of a server's URL
            run --url=jdbc:hive2://127.0.0.1:PORT/;password=hunter2 => argument 2 looks like
            run -n -ujdbc:hive2://127.0.0.1:PORT/;password=hunter2 => Expected parameter for option '-n'
            run -u jdbc:hive2://127.0.0.1:PORT/;password=hunter2 --warehouse w => cannot go with -u
            rules -u jdbc:hive2://127.0.0.1:PORT/;password=hunter2 => Unknown option
            check jdbc:hive2://127.0.0.1:PORT/;password=hunter2 => give the whole URL, in quotes, after -u
            check - -u jdbc:hive2://127.0.0.1:PORT/;password=hunter2 --format json => Connection refused
            stats -u jdbc:hive2://127.0.0.1:PORT/;password=hunter2 => Connection refused
            generate dedup t -u jdbc:hive2://127.0.0.1:PORT/;password=hunter2 => Connection refused
            run -n ann => -n and -w need -u URL
            run --timeout soon => give a time above zero
            """)
    void aMistakeIsNamedWithoutThePassword(String line, String complaint) throws IOException {
        String port;
        try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = String.valueOf(closed.getLocalPort());
        }
        String whole = line.replace("PORT", port) + (line.startsWith("run") ? " -e SELECT(1)" : "");

        Invocation run = Invocation.of(folder, whole.split(" ", -1));

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(complaint);
        assertThat(run.out() + run.err()).doesNotContain("hunter2", "Exception");
    }

    @Test
    void aUrlInAScriptOrAVariableIsText() {
        Invocation run = Invocation.of(
                folder, "run", "--hivevar", "source=jdbc:mysql://db?password=x", "-e", "SELECT '${source}', 'jdbc:'");

        assertThat(run.out()).contains("| jdbc:mysql://db?password=x | jdbc: |");
    }

    @Test
    void theTimeoutStopsTheEmbeddedEngineToo() {
        Invocation run = Invocation.of(folder, "run", "--timeout", "0.2", "-e", """
                WITH numbers AS (SELECT posexplode(split(space(9999), ' ')) AS (n, blank))
                SELECT sum(a.n + b.n + c.n) FROM numbers a, numbers b, numbers c""");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).startsWith("<-e>:1:1: error: timed out after 0.2 s: cancelled\n");
    }

    @Test
    void checkWithoutAServerLoadsNoDriver() throws Exception {
        Path script = Files.writeString(folder.resolve("a.hql"), "SELECT count(DISTINCT a), count(DISTINCT b) FROM t");
        Process check = new ProcessBuilder(
                        Invocation.inNewProcess(List.of("-verbose:class"), "check", script.toString()))
                .redirectErrorStream(true)
                .start();

        assertThat(check.inputReader().lines().toList())
                .anyMatch(line -> line.contains(ServerOptions.class.getName()))
                .noneMatch(line -> line.matches(".*] org\\.(apache\\.(hive|hadoop|thrift)|duckdb)\\..*"));
    }
}
