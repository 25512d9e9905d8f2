package dev.hivetune.hivetests.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows each page of the manual as a reader would. {@code -Dpage=REGEX} chooses pages by their path. */
class ManualTest {
    private static final Path PROJECT = Path.of("..");

    @TempDir
    Path scratch;

    @ParameterizedTest
    @MethodSource("pages")
    void commandsDoWhatThePageShows(Path file) throws IOException {
        follow(file);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path file) throws IOException {
        for (String link : Page.read(file).links()) {
            String[] pathAndAnchor = link.split("#", 2);
            Path target = pathAndAnchor[0].isEmpty() ? file : file.resolveSibling(pathAndAnchor[0]);
            assertThat(target).as("%s: %s", file, link).exists();
            if (pathAndAnchor.length == 2) {
                assertThat(Page.read(target).anchors()).as("%s: %s", file, link).contains(pathAndAnchor[1]);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "```console\n$ echo 1\n2\n```",
                "```console\n$ echo 1; echo 2\n1\n```",
                "```console\n$ hivetune check missing.hql\n…\n```",
                "```sh\nhivetune optimize --no-such-option\n```",
                "```sh\nmvn -pl core test -Dtest=NoSuchBenchmark\n```",
                "```bash\nhivetune rules\n```",
                "    $ hivetune rules",
                "<!-- not run -->\n```sh\ntrue\n```",
                "<!-- shown by: cat examples/visitors.hql -->\n```sql\nSELECT 1;\n```"
            })
    void aWrongPageFails(String markdown) throws IOException {
        Path file = Files.writeString(scratch.resolve("page.md"), markdown);
        assertThatThrownBy(() -> follow(file))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("page.md:");
    }

    private void follow(Path file) throws IOException {
        Path folder = Files.createDirectory(scratch.resolve("reader"));
        copyExamples(folder);
        try (Shell shell = new Shell(folder, Files.createDirectory(scratch.resolve("exchange")))) {
            for (Block block : Page.read(file).blocks()) {
                block.follow(shell);
            }
        }
    }

    /** Returns their paths, which are the same from the project and from the folder. */
    static List<Path> copyExamples(Path folder) throws IOException {
        List<Path> examples = projectFiles()
                .map(PROJECT::relativize)
                .filter(path -> path.startsWith("examples"))
                .toList();
        for (Path example : examples) {
            Files.createDirectories(folder.resolve(example).getParent());
            Files.copy(PROJECT.resolve(example), folder.resolve(example));
        }
        return examples;
    }

    static Stream<Path> pages() throws IOException {
        String chosen = System.getProperty("page", ".*");
        return projectFiles()
                .filter(file -> file.toString().endsWith(".md"))
                .filter(file -> PROJECT.relativize(file).toString().matches(chosen));
    }

    /** All but those in the build's and hidden folders. */
    static Stream<Path> projectFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(PROJECT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.getFileName().toString().matches("target|\\.\\w.*")
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                files.add(file);
                return FileVisitResult.CONTINUE;
            }
        });
        return files.stream().sorted();
    }
}
