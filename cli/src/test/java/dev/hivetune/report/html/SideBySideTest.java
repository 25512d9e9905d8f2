package dev.hivetune.report.html;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.optimize.Diff;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SideBySideTest {
    @Test
    void aBlockThatIsOnlyIndentedCountsAsUnchanged() {
        assertThat(shown("select a\nfrom t", "select b from (\n  select a\n  from t\n) d"))
                .containsExactly(
                        "CHANGED  | select b from (",
                        "SAME 7 select a/8 from t |   select a/  from t",
                        "CHANGED  | ) d");
    }

    @Test
    void theFirstLineStaysBesideItself() {
        assertThat(shown("select a,\nb\nfrom t", "select a,\nc from (\nselect a,\nd\nfrom t)"))
                .startsWith("SAME 7 select a, | select a,");
    }

    @Test
    void theWordsThatDifferAreMarked() {
        assertThat(shown("where visits = ’1′ and x\r\n", "where visitor = '1' and x\r\n"))
                .containsExactly("CHANGED 7 where [visits = ’1′] and x | where [visitor = '1'] and x");
    }

    @Test
    void longUnchangedRunsAreFolded() {
        String middle = lines("x", 50);

        assertThat(shown("a\n" + middle + "z", "b\n" + middle + "y"))
                .hasSize(5)
                .contains("GAP 44 unchanged lines")
                .endsWith("CHANGED 58 [z] | [y]");
    }

    @Test
    void aHugeChangeIsCutAndSaysSo() {
        assertThat(shown(lines("a", 50_000), lines("b", 50_000))).hasSize(2).endsWith("GAP 99,400 more changed lines");
    }

    @Test
    void aChangeInManyPlacesIsCutAndSaysSo() {
        assertThat(shown(lines("same\na", 1000), lines("same\nb", 1000)))
                .hasSize(61)
                .endsWith("GAP 1,940 more lines");
    }

    @Test
    void aLongLineIsCutAroundWhatChanged() {
        String padding = "1, ".repeat(10_000);

        assertThat(shown(padding + "old, " + padding, padding + "young, " + padding))
                .singleElement()
                .asString()
                .contains("[old]", "[young]", "… 29,880 characters …")
                .hasSizeLessThan(5000);
    }

    private static String lines(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i + "\n").collect(joining());
    }

    private static List<String> shown(String before, String after) {
        return SideBySide.of(new Diff(7, before, after)).blocks().stream()
                .map(block -> block.kind() + " "
                        + (block.note().isEmpty() ? side(block.before()) + " | " + side(block.after()) : block.note()))
                .toList();
    }

    private static String side(List<CodeLine> lines) {
        return lines.stream()
                .map(line -> (line.number() == 0 ? "" : line.number() + " ")
                        + line.pieces().stream()
                                .map(piece -> piece.marked() ? "[" + piece.text() + "]" : piece.text())
                                .collect(joining())
                                .replace("][", ""))
                .collect(joining("/"));
    }
}
