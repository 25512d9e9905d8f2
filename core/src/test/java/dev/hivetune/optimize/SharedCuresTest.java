package dev.hivetune.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedCuresTest {
    private static final String DYNAMIC =
            "insert overwrite table t partition (day) select n, day from u where day = '1';\n";
    private static final String ANTI_JOIN = "select a.k from a left join b on a.k = b.k where b.k is null;\n";

    @Test
    void strictModeIsToldOnceForAllFiles() {
        assertThat(check(Target.HIVE3, DYNAMIC.repeat(2), DYNAMIC.repeat(2), DYNAMIC))
                .singleElement(STRING)
                .startsWith("0.hql:1:")
                .endsWith(
                        "The same holds in 4 more places (0.hql:2, 1.hql:1, 1.hql:2, …). If your cluster takes it, say so with "
                                + "--hiveconf hive.exec.dynamic.partition.mode=nonstrict");
    }

    @Test
    void anyOtherSetIsToldOnceForEachFile() {
        List<String> found = check(Target.HIVE4, ANTI_JOIN.repeat(2), ANTI_JOIN);

        assertThat(found).hasSize(2);
        assertThat(found.get(0)).endsWith("The same holds in 1 more place (line 2)");
        assertThat(found.get(1)).startsWith("1.hql:1:").doesNotContain("The same holds");
    }

    @Test
    void anIgnoredPlaceHidesNoOther() {
        assertThat(check(Target.HIVE3, "-- hivetune: ignore\n" + DYNAMIC.repeat(2)))
                .singleElement(STRING)
                .startsWith("0.hql:3:")
                .doesNotContain("The same holds");
    }

    private static List<String> check(Target target, String... files) {
        List<Document> documents = IntStream.range(0, files.length)
                .mapToObj(i -> Document.of(new Source(i + ".hql", files[i])))
                .toList();
        Options options = Options.of(target)
                .withRules(List.of(Rules.named("dynamic-partition"), Rules.named("anti-join-null-key")));
        try (Optimizer optimizer = Ungated.optimizer(options)) {
            Batch batch = optimizer.batch(documents);
            List<Diagnostic> found = new ArrayList<>();
            SharedCures cures = new SharedCures(files.length > 1);
            documents.forEach(document -> found.addAll(cures.inFile(batch.check(document))));
            found.addAll(cures.betweenFiles());
            return found.stream()
                    .map(diagnostic -> diagnostic.position() + " " + diagnostic.message())
                    .toList();
        }
    }
}
