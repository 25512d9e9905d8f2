package dev.hivetune.distribution;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** A library inside another's jar. Many leave no descriptor there, so they are known by their Java package. */
record Component(String javaPackage, String name, String licence) {
    /** What a shading build puts before a package. */
    private static final Pattern RELOCATION = Pattern.compile(
            "^(META-INF/versions/\\d+/)?(org/apache/hadoop/(shaded|thirdparty)/|shaded/parquet/)?(.*/(?=(com|org)/))?");

    private static final List<Component> KNOWN = readKnown();

    /** Fails the build for a class of unknown origin, so that a new version of a jar cannot outdate the notices. */
    static Component of(String classFile) {
        String name = RELOCATION.matcher(classFile).replaceFirst("").replace('/', '.');
        if (name.startsWith("org.apache.")) {
            String project = name.split("\\.", 4)[2];
            return new Component("org.apache." + project, "Apache " + project, "Apache-2.0");
        }
        return KNOWN.stream()
                .filter(component -> name.startsWith(component.javaPackage + "."))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("bundled.txt has no line for " + classFile));
    }

    private static List<Component> readKnown() {
        try (InputStream table = requireNonNull(Component.class.getResourceAsStream("bundled.txt"))) {
            return new String(table.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" \\| ", 3))
                    .map(cells -> new Component(cells[0], cells[1], cells[2]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
