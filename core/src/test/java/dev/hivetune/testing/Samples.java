package dev.hivetune.testing;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.catalog.statistics.StatisticsFile;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Sample scripts from the test resources, and seeded damage to them. */
public final class Samples {
    private static final List<String> INSERTS = List.of(
            "(",
            ")",
            ",",
            "not",
            "x",
            "1",
            "'s'",
            "as",
            "is null",
            "-",
            "*",
            ".",
            "select",
            "distinct",
            "all",
            "and",
            "by",
            "`q`",
            "[0]",
            "desc",
            "limit 1");

    private Samples() {}

    public static String resource(String name) {
        try (InputStream input = Samples.class.getResourceAsStream("/" + name)) {
            return new String(input.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Statistics statistics(String name) {
        return StatisticsFile.parse(resource("rules/statistics/" + name + ".json"));
    }

    /** Of a file with one statement to a line. */
    public static List<String> statements(String name) {
        return resource(name)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("--"))
                .map(line -> line.replaceFirst(";$", ""))
                .toList();
    }

    /** Drops, repeats, swaps or adds a few tokens. */
    public static String mutate(String sql, Random random) {
        Source source = new Source("sample", sql);
        List<String> tokens = Lexeme.in(source, new Span(0, sql.length())).stream()
                .map(lexeme -> source.text(lexeme.span()))
                .collect(Collectors.toCollection(ArrayList::new));
        for (int changes = 1 + random.nextInt(2); changes > 0 && !tokens.isEmpty(); changes--) {
            int at = random.nextInt(tokens.size());
            int other = random.nextInt(tokens.size());
            switch (random.nextInt(5)) {
                case 0 ->
                    tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(3)))
                            .clear();
                case 1 -> tokens.add(at, tokens.get(other));
                case 2 -> tokens.set(at, tokens.get(other));
                case 3 -> Collections.swap(tokens, at, other);
                default -> tokens.add(at, INSERTS.get(random.nextInt(INSERTS.size())));
            }
        }
        return String.join(" ", tokens);
    }
}
