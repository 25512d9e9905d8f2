package dev.hivetune.hivetests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.rewrite.build.Names;
import dev.hivetune.syntax.tree.Name;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.junit.jupiter.api.Test;

/** A column whose name hivetune takes from the DDL must be written so that every Hive reads it as a name. */
class ReservedWordsTest {
    /** Hive's parser has no token of these names. */
    private static final List<String> OTHER_SPELLINGS = List.of("dec", "integer", "numeric", "partialscan");

    @Test
    void everyKeywordIsWrittenAsEachServerTakesIt() {
        List<String> words = Stream.concat(
                        Arrays.stream(HiveParser.tokenNames)
                                .filter(token -> token.startsWith("KW_"))
                                .map(token -> token.substring(3).toLowerCase(Locale.ROOT)),
                        OTHER_SPELLINGS.stream())
                .distinct()
                .toList();
        String written =
                words.stream().map(word -> Names.written(word).lines().get(0)).collect(joining(", "));
        String defined = words.stream().map(word -> "1 as " + Name.quoted(word)).collect(joining(", "));

        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                assertThat(session.run("select " + written + " from (select " + defined + ") t")
                                .get(0)
                                .columns())
                        .hasSameSizeAs(words);
            }
        });
    }
}
