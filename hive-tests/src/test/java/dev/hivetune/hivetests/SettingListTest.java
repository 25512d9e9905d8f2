package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.KnownSettings;
import dev.hivetune.dialect.HiveSetting;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the names of settings that {@code check} reads, and the defaults that hivetune assumes, to each server's HiveConf. */
class SettingListTest {
    @ParameterizedTest
    @EnumSource(HiveServer.class)
    void listsEverySettingOfHiveConf(HiveServer server) throws IOException, ReflectiveOperationException {
        assertThat(new TreeSet<>(KnownSettings.of(server.target())))
                .isEqualTo(defaultsOf(server).keySet());
    }

    @ParameterizedTest
    @EnumSource(HiveServer.class)
    void hasTheDefaultsOfHiveConf(HiveServer server) throws IOException, ReflectiveOperationException {
        Map<String, Optional<String>> real = defaultsOf(server);
        // Tez as the default engine is our assumption.
        assertThat(EnumSet.complementOf(EnumSet.of(HiveSetting.EXECUTION_ENGINE)))
                .allSatisfy(
                        setting -> assertThat(setting.defaultIn(server.target().dialect()))
                                .as(setting.key())
                                .isEqualTo(real.getOrDefault(setting.key(), Optional.empty())));
    }

    private static Map<String, Optional<String>> defaultsOf(HiveServer server)
            throws IOException, ReflectiveOperationException {
        Map<String, Optional<String>> defaults = new TreeMap<>();
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(jars(server), ClassLoader.getPlatformClassLoader())) {
            // The server's logging looks its classes up there.
            Thread.currentThread().setContextClassLoader(loader);
            Class<?> variables = loader.loadClass("org.apache.hadoop.hive.conf.HiveConf$ConfVars");
            for (Object variable : variables.getEnumConstants()) {
                defaults.put((String) variables.getField("varname").get(variable), Optional.ofNullable((String)
                        variables.getMethod("getDefaultValue").invoke(variable)));
            }
            // SET also takes the old names of ORC's settings.
            Class<?> orc = loader.loadClass("org.apache.orc.OrcConf");
            for (Object setting : orc.getEnumConstants()) {
                if (orc.getMethod("getHiveConfName").invoke(setting) instanceof String name
                        && name.startsWith("hive.")) {
                    defaults.putIfAbsent(name, Optional.empty());
                }
            }
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
        return defaults;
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
