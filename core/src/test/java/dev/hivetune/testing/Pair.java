package dev.hivetune.testing;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.verify.SearchOptions;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import dev.hivetune.verify.table.AssumedTypes;
import dev.hivetune.verify.table.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Two scripts from {@code verify/pairs.txt}, with the start of the verdict that they must get. */
public record Pair(String verdict, String title, String first, String second) {
    private static final List<String> PARTS = Pattern.compile("(?m)^=== ")
            .splitAsStream(Samples.resource("verify/pairs.txt"))
            .toList();

    public static List<Pair> all() {
        return PARTS.stream()
                .skip(1)
                .map(text -> {
                    String[] head = text.split("\n", 2);
                    String[] name = head[0].split(" \\| ", 2);
                    String[] scripts = head[1].split("(?m)^---\n", 2);
                    return new Pair(name[0], name[1], scripts[0], scripts[1]);
                })
                .toList();
    }

    public static Schema schema() {
        return Schema.of(List.of(ScriptParser.parse(new Source("schema", PARTS.get(0)))), Settings.of(Target.HIVE4));
    }

    /** A difference gets the whole default search; the absence of one is sought briefly. The clock ends neither. */
    public Verdict verify(Verifier verifier) {
        SearchOptions options = new SearchOptions(
                1, verdict.startsWith("different") ? 1000 : 80, Duration.ofMinutes(2), AssumedTypes.NATURAL, Set.of());
        return verifier.verify(new Source("a", first), new Source("b", second), schema(), options);
    }

    @Override
    public String toString() {
        return title;
    }
}
