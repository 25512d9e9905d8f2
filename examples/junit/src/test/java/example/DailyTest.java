package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DailyTest {
    @Test
    void addsUpOneDaysSecondsByPage(@TempDir Path folder) throws IOException {
        try (LocalEngine engine = LocalEngine.open(EngineOptions.in(folder).withVariable("day", "2020-01-31"))) {
            engine.run("CREATE TABLE visits (page STRING, seconds INT) PARTITIONED BY (day STRING)");
            engine.insert("visits", List.of(List.of("home", 3, "2020-01-31"), List.of("home", 4, "2020-01-31")));
            engine.insert("visits", List.of(List.of("home", 5, "2020-02-01")));

            engine.run(Files.readString(Path.of("src/main/hive/daily.hql")));

            assertEquals(List.of("home\t7"), engine.query("SELECT * FROM daily").lines());
        }
    }
}
