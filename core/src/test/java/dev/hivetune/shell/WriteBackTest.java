package dev.hivetune.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real bash is the judge: it must give a stub what hivetune read, and after any edit what hivetune meant to write. */
class WriteBackTest {
    private static final int WRAPPERS = Integer.getInteger("wrappers", 400);
    private static final Edits NONE = new Edits(List.of());

    private static final String DRIVER = """
            hive() { if [[ $1 == -e ]]; then printf %s "$2"; else IFS= read -r -d '' text; printf %s "$text"; fi >&3; }
            day=2020-01-31 db=gmall
            exec 3>&1
            for ((i = 0; i < $1; i++)); do (source "./$i.sh"); printf '\\0'; done
            """;

    private record Case(String script, String expected, boolean trims) {}

    @TempDir
    Path folder;

    @Test
    void bashGivesHiveWhatWasReadAndWhatWasWritten() throws Exception {
        Random random = new Random(7);
        List<Case> cases = new ArrayList<>();
        for (int i = 0; i < WRAPPERS; i++) {
            RandomWrapper made = RandomWrapper.of(random);
            Source file = new Source("job.sh", made.text());
            Wrapper wrapper = Wrapper.read(file);
            assertThat(wrapper.scripts())
                    .as("%s%n%s", made.text(), wrapper.unfollowed())
                    .hasSize(1);
            EmbeddedScript script = wrapper.scripts().get(0);
            cases.add(new Case(made.text(), filledIn(script, NONE), false));
            for (int attempt = 0; attempt < 3; attempt++) {
                Edits edits = edits(script, random);
                if (write(wrapper, edits) instanceof WriteBack.Written written) {
                    String edited = written.edits().applyTo(file);
                    cases.add(new Case(edited, filledIn(script, edits), made.trims()));
                    assertThat(editedOnWindows(made.text(), edits)).isEqualTo(edited.replace("\n", "\r\n"));
                }
            }
        }
        assertThat(cases.size() - WRAPPERS).as("edits that were written").isGreaterThan(WRAPPERS * 2);

        List<String> received = run(cases);
        for (int i = 0; i < cases.size(); i++) {
            Case next = cases.get(i);
            assertThat(next.trims() ? received.get(i).strip() : received.get(i))
                    .as(next.script())
                    .isEqualTo(next.trims() ? next.expected().strip() : next.expected());
        }
    }

    private static String editedOnWindows(String text, Edits edits) {
        Source file = new Source("job.sh", text.replace("\n", "\r\n"));
        return ((WriteBack.Written) write(Wrapper.read(file), edits)).edits().applyTo(file);
    }

    private static WriteBack write(Wrapper wrapper, Edits edits) {
        return wrapper.spell(wrapper.scripts().get(0), edits.list().get(0).span(), edits);
    }

    /** One or two, which may touch, with the script's own placeholders among the new text. */
    private static Edits edits(EmbeddedScript script, Random random) {
        String text = script.source().text();
        List<String> placeholders = Escaper.PLACEHOLDER
                .matcher(text)
                .results()
                .map(found -> found.group())
                .filter(placeholder -> script.expansionOf(placeholder).isPresent())
                .toList();
        int[] places = IntStream.rangeClosed(0, text.length())
                .filter(offset -> offset == text.length() || !Character.isLowSurrogate(text.charAt(offset)))
                .filter(offset -> script.doubtAt(offset).isEmpty()
                        || script.pieceAt(offset).span().start() == offset)
                .toArray();
        List<Edit> edits = new ArrayList<>();
        int start = random.nextInt(places.length);
        for (int left = 1 + random.nextInt(2); left > 0; left--) {
            int end = Math.min(places.length - 1, start + random.nextInt(3) * random.nextInt(6));
            String placeholder = placeholders.isEmpty() || random.nextBoolean()
                    ? ""
                    : placeholders.get(random.nextInt(placeholders.size()));
            edits.add(new Edit(
                    new Span(places[start], places[end]),
                    RandomWrapper.sql(random) + placeholder + RandomWrapper.sql(random)));
            start = Math.min(places.length - 1, end + random.nextInt(3));
        }
        return new Edits(edits);
    }

    private static String filledIn(EmbeddedScript script, Edits edits) {
        return script.fingerprint(edits)
                .replace("\0day\0", "2020-01-31")
                .replace("\0db\0", "gmall")
                .replace("\0${db:0:2}\0", "gm");
    }

    private List<String> run(List<Case> cases) throws Exception {
        for (int i = 0; i < cases.size(); i++) {
            Files.writeString(folder.resolve(i + ".sh"), cases.get(i).script());
        }
        Process bash = new ProcessBuilder("bash", "-c", DRIVER, "driver", String.valueOf(cases.size()))
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        bash.getOutputStream().close();
        String printed = new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(bash.waitFor()).isZero();
        return List.of(printed.split("\0", -1));
    }
}
