package dev.hivetune.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.patch.Patch;
import com.github.difflib.patch.PatchFailedException;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineDiffTest {
    @Test
    void theChangesTurnOneListIntoTheOther() throws PatchFailedException {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            List<String> before = random.ints(random.nextInt(9), 0, 6)
                    .mapToObj(String::valueOf)
                    .toList();
            List<String> after = random.ints(random.nextInt(9), 0, 6)
                    .mapToObj(String::valueOf)
                    .toList();

            assertThat(Patch.generate(before, after, LineDiff.between(before, after))
                            .applyTo(before))
                    .isEqualTo(after);
        }
    }

    @Test
    void everyOtherLineOfALongScriptMayChange() {
        String before = IntStream.range(0, 50_000)
                .mapToObj(i -> "select " + i + "\nwhere a = ‘" + i + "’;\n")
                .collect(joining());

        assertThat(new UnifiedDiff(new Source("a.hql", before), before.replace('‘', '\''))
                        .hunks()
                        .lines())
                .hasSize(150_001)
                .startsWith("@@ -1,100000 +1,100000 @@", " select 0", "-where a = ‘0’;", "+where a = '0’;");
    }
}
