package dev.hivetune.distribution;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * What a jar says about its content.
 *
 * @param artifacts {@code group:artifact:version} of each Maven descriptor in it
 * @param legalTexts its licence and notice files, by their path
 */
record Jar(String name, List<String> artifacts, Set<Component> components, Map<String, String> legalTexts) {
    private static final Pattern LEGAL_TEXT = Pattern.compile("(?i).*(licen[cs]e|notice)[^/]*(?<!\\.class)");

    static Jar read(Path file) throws IOException {
        List<String> artifacts = new ArrayList<>();
        Set<String> folders = new HashSet<>();
        Map<String, String> legalTexts = new TreeMap<>();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (name.endsWith("/pom.properties")) {
                    artifacts.add(coordinates(zip.getInputStream(entry)));
                } else if (name.endsWith(".class") && !name.endsWith("module-info.class")) {
                    folders.add(name.substring(0, name.lastIndexOf('/') + 1));
                } else if (LEGAL_TEXT.matcher(name).matches()) {
                    legalTexts.put(name, new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
                }
            }
        }
        Set<Component> components = folders.stream()
                .flatMap(folder -> Component.in(folder).stream())
                .collect(toSet());
        return new Jar(file.getFileName().toString(), artifacts, components, legalTexts);
    }

    boolean bundlesOthers() {
        return components.size() > 1;
    }

    private static String coordinates(InputStream descriptor) throws IOException {
        Properties properties = new Properties();
        properties.load(descriptor);
        return Stream.of("groupId", "artifactId", "version")
                .map(properties::getProperty)
                .collect(joining(":"));
    }
}
