package dev.hivetune.distribution;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The text of THIRD-PARTY-NOTICES.txt. */
final class Notices {
    private static final String RULE = "=".repeat(100);

    private Notices() {}

    static String of(String libraries, List<Jar> jars) {
        return """
                hivetune is under the Apache License 2.0: see LICENSE. The other jars in lib/ are unchanged copies from Maven
                Central, where their sources are too. A licence that is only named here asks for no text beside compiled code;
                its text is at https://spdx.org/licenses/NAME.html.
                """
                + section("The libraries in lib/, with the licences that they declare", libraries)
                + jars.stream().filter(Jar::bundlesOthers).map(Notices::bundled).collect(joining())
                + licences(jars)
                + legalTexts(jars);
    }

    private static String bundled(Jar jar) {
        Stream<String> components = jar.components().stream().map(found -> found.name() + ": " + found.licence());
        String versions = jar.artifacts().size() > 1
                ? "\nThe versions that it records:\n\n" + list(jar.artifacts().stream())
                : "";
        return section("Inside " + jar.name(), list(components) + versions);
    }

    /** Each text stands once, below the copyright of every component that is under it. */
    private static String licences(List<Jar> jars) {
        Map<String, List<String>> copyrights = new TreeMap<>();
        jars.stream()
                .flatMap(jar -> jar.components().stream())
                .forEach(component -> component
                        .copyright()
                        .ifPresent(copyright -> copyrights
                                .computeIfAbsent(component.licence(), first -> new ArrayList<>())
                                .add(component.name() + "\n    " + copyright)));
        return copyrights.entrySet().stream()
                .map(entry -> section(
                        "The licence " + entry.getKey() + ", for each of these",
                        list(entry.getValue().stream()) + "\n" + Component.textOf(entry.getKey())))
                .collect(joining());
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
