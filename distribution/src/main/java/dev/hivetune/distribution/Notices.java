package dev.hivetune.distribution;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The text of THIRD-PARTY-NOTICES.txt. */
final class Notices {
    private static final String RULE = "=".repeat(100);

    private Notices() {}

    static String of(String libraries, List<Jar> jars) {
        return """
                hivetune is under the Apache License 2.0: see LICENSE. The other jars in lib/ are unchanged copies from Maven
                Central, where their sources are too. The text of a licence that is only named here is at
                https://spdx.org/licenses/NAME.html. DuckDB's native libraries include the code in the folder third_party of
                https://github.com/duckdb/duckdb, and ICU.
                """
                + section("The libraries in lib/, with the licences that they declare", libraries)
                + jars.stream().filter(Jar::bundlesOthers).map(Notices::bundled).collect(joining())
                + legalTexts(jars);
    }

    private static String bundled(Jar jar) {
        Stream<String> components =
                jar.classFiles().stream().map(Component::of).map(found -> found.name() + ": " + found.licence());
        return section(
                "Inside " + jar.name(),
                list(components) + "\nThe versions that it records:\n\n" + list(jar.artifacts().stream()));
    }

    /** Most jars repeat the same few texts, so each stands once, under all the files that hold it. */
    private static String legalTexts(List<Jar> jars) {
        Map<String, StringJoiner> filesByText = new LinkedHashMap<>();
        for (Jar jar : jars) {
            jar.legalTexts()
                    .forEach((path, text) -> filesByText
                            .computeIfAbsent(text.replace("\r", "").strip(), unused -> new StringJoiner("\n"))
                            .add(jar.name() + ": " + path));
        }
        return filesByText.entrySet().stream()
                .map(entry -> section(entry.getValue().toString(), entry.getKey()))
                .collect(joining());
    }

    private static String list(Stream<String> items) {
        return items.distinct().sorted(String.CASE_INSENSITIVE_ORDER).collect(joining("\n", "", "\n"));
    }

    private static String section(String title, String body) {
        return String.join("\n", "", RULE, title, RULE, "", body.strip(), "");
    }
}
