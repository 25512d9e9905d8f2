package dev.hivetune.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.distribution.Installation.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code ./hivetune} builds. Maven and the built command are scripts here. */
class CheckoutLauncherTest {
    @TempDir
    Path checkout;

    private Path source;

    @BeforeEach
    void buildOnce() throws Exception {
        for (String input :
                List.of("pom.xml", "core/pom.xml", "cli/pom.xml", "cli/src/main/B.java", "docs/rules/r.md")) {
            write(input, "");
        }
        source = write("core/src/main/A.java", "old");
        write("hivetune", Files.readString(Path.of("../hivetune")));
        write("distribution/src/bin/hivetune", "#!/bin/sh\necho \"$1\"\n");
        write(
                "tools/mvn",
                "#!/bin/sh\nmkdir -p cli/target/launcher/lib && touch cli/target/launcher/hivetune-cli-1.jar\n");
        assertThat(builds()).isTrue();
    }

    @Test
    void notForTheSameContent() throws Exception {
        assertThat(builds()).isFalse();
        Files.writeString(source, "old");
        assertThat(builds()).isFalse();
    }

    @Test
    void forOtherContentEvenUnderAnOldDate() throws Exception {
        Files.writeString(source, "new");
        Files.setLastModifiedTime(source, FileTime.fromMillis(0));
        assertThat(builds()).isTrue();
    }

    @Test
    void forASourceThatIsGone() throws Exception {
        Files.delete(source);
        assertThat(builds()).isTrue();
    }

    private boolean builds() throws Exception {
        ProcessBuilder launcher =
                new ProcessBuilder(checkout.resolve("hivetune").toString(), "an argument");
        launcher.environment()
                .merge("PATH", checkout.resolve("tools").toString(), (usual, tools) -> tools + ":" + usual);
        Outcome outcome = Installation.outcomeOf(launcher);
        assertThat(outcome.out()).as(outcome.err()).isEqualTo("an argument\n");
        return outcome.err().contains("building");
    }

    private Path write(String name, String text) throws IOException {
        Path file = checkout.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
