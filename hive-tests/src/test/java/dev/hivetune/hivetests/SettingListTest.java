package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.rules.settings.KnownSettings;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the names of settings that {@code check} reads to each server's HiveConf. */
class SettingListTest {
    @ParameterizedTest
    @EnumSource(HiveServer.class)
    void listsEverySettingOfHiveConf(HiveServer server) throws IOException, ReflectiveOperationException {
        Set<String> expected = new TreeSet<>();
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(jars(server), ClassLoader.getPlatformClassLoader())) {
            // The server's logging looks its classes up there.
            Thread.currentThread().setContextClassLoader(loader);
            Class<?> variables = loader.loadClass("org.apache.hadoop.hive.conf.HiveConf$ConfVars");
            for (Object variable : variables.getEnumConstants()) {
                expected.add((String) variables.getField("varname").get(variable));
            }
            // SET also takes the old names of ORC's settings.
            Class<?> orc = loader.loadClass("org.apache.orc.OrcConf");
            for (Object setting : orc.getEnumConstants()) {
                if (orc.getMethod("getHiveConfName").invoke(setting) instanceof String name
                        && name.startsWith("hive.")) {
                    expected.add(name);
                }
            }
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
        assertThat(new TreeSet<>(KnownSettings.of(server.target()))).isEqualTo(expected);
    }

    private static URL[] jars(HiveServer server) throws IOException {
        Path list = Path.of("servers", server.name().toLowerCase(Locale.ROOT), "target", "classpath.txt");
        List<URL> jars = new ArrayList<>();
        for (String jar : Files.readString(list).strip().split(File.pathSeparator, -1)) {
            jars.add(Path.of(jar).toUri().toURL());
        }
        return jars.toArray(URL[]::new);
    }
}
