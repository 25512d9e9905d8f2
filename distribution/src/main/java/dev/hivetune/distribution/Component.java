package dev.hivetune.distribution;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A library in a jar. Many leave no descriptor there, so they are known by their Java package.
 *
 * @param copyright present if the licence asks that it, and the licence's text, go with every copy
 */
record Component(String javaPackage, String name, String licence, Optional<String> copyright) {
    /** What a shading build puts before a package. */
    private static final Pattern RELOCATION = Pattern.compile(
            "^(META-INF/versions/\\d+/)?(org/apache/hadoop/(shaded|thirdparty)/|shaded/parquet/)?(.*/(?=(com|org)/))?");

    /** The archive's LICENSE is Apache's. The others ask for no text in a copy that is only compiled. */
    private static final Set<String> WITHOUT_TEXT = Set.of("Apache-2.0", "EPL-2.0", "Zlib", "BSL-1.0");

    private static final List<Component> KNOWN = resource("components.txt")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(" \\| ", 4))
            .map(cells -> new Component(
                    cells[0], cells[1], cells[2], Stream.of(cells).skip(3).findFirst()))
            .toList();

    Component {
        if (copyright.isEmpty() && !WITHOUT_TEXT.contains(licence)) {
            throw new IllegalStateException("components.txt must give the copyright of " + name);
        }
    }

    /** Fails the build for a folder of unknown origin, so that a new jar or version cannot outdate the notices. */
    static List<Component> in(String folder) {
        String name = RELOCATION.matcher(folder).replaceFirst("").replace('/', '.');
        List<Component> found = new ArrayList<>(KNOWN.stream()
                .filter(component -> name.startsWith(component.javaPackage + "."))
                .toList());
        if (name.startsWith("org.apache.")) {
            String project = name.split("\\.", 4)[2];
            found.add(new Component("org.apache." + project, "Apache " + project, "Apache-2.0", Optional.empty()));
        }
        if (found.isEmpty()) {
            throw new IllegalStateException("components.txt has no line for the classes in " + folder);
        }
        return found;
    }

    static String textOf(String licence) {
        return resource("licences/" + licence + ".txt");
    }

    private static String resource(String name) {
        try (InputStream text = requireNonNull(Component.class.getResourceAsStream(name), name + " is missing")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
