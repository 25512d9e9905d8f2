package dev.hivetune.hivetests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a user does with a slow script: gather statistics, rewrite, measure, and run. */
@Timeout(600)
class WholePathTest {
    private static final String TABLES = """
            CREATE DATABASE remote_path;
            USE remote_path;
            CREATE EXTERNAL TABLE visits (site STRING) LOCATION '${here}/visits';
            CREATE EXTERNAL TABLE sites (site STRING, owner STRING)
              ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${here}/sites';
            CREATE TABLE owners (owner STRING)""";

    private static final String JOB = """
            SET hive.auto.convert.join=false;
            INSERT OVERWRITE TABLE owners
            SELECT s.owner FROM visits v JOIN sites s ON v.site = s.site;
            """;

    @TempDir
    Path temporary;

    @Test
    void statsOptimizeTuneAndRun() {
        OnEachServer.run(temporary, (server, folder) -> {
            write(folder.resolve("visits/rows"), "home\nshop\nshop\n" + "unlisted\n".repeat(200));
            write(folder.resolve("sites/rows"), "home,ann\nshop,bo\n");
            write(folder.resolve("job.hql"), JOB);
            Command.run(folder, "run", "-u", server.url(), "--hivevar", "here=" + folder, "-e", TABLES)
                    .succeeded();
            String url = server.url().replace("/default", "/remote_path");
            String[] owners = {"run", "-u", url, "--outputformat=csv2", "-e", "SELECT * FROM owners"};

            Command.run(folder, "stats", "-u", url, "-o", "stats.json").succeeded();

            assertThat(Command.run(folder, "optimize", "job.hql").out()).isEqualTo(JOB);
            String optimized = Command.run(folder, "optimize", "--stats", "stats.json", "job.hql")
                    .succeeded()
                    .out();
            assertThat(optimized).contains("hive.auto.convert.join=true");

            Command tuned = Command.run(folder, "tune", "-u", url, "job.hql").succeeded();
            assertThat(tuned.err()).contains("same rows", " of 1 candidate");
            assertThat(tuned.out()).isIn(JOB, optimized);
            assertThat(Command.run(folder, owners).out().lines()).containsExactly("owner");

            write(folder.resolve("fast.hql"), optimized);
            Command.run(folder, "run", "-u", url, "-f", "fast.hql").succeeded();
            assertThat(Command.run(folder, owners).out().lines()).containsExactlyInAnyOrder("owner", "ann", "bo", "bo");
        });
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
