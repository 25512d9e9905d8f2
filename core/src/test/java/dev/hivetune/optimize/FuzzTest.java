package dev.hivetune.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Seeded damage to valid scripts, through the parser, the binder and every rule. For a long run, set
 * {@code -Dmutants=N} and {@code -Dseed=N}; {@code -Dscripts=FOLDER} adds the statements of real scripts.
 */
class FuzzTest {
    private static final int MUTANTS = Integer.getInteger("mutants", 1500);
    private static final int LONGEST_SAMPLE = 4000;
    private static final List<String> DEBRIS = List.of(
            "'",
            "\"",
            "`",
            "\\",
            ";",
            "--",
            "/*",
            "*/",
            "/*+",
            "#",
            "!",
            "${",
            "${x}",
            "$[",
            "}",
            "{{",
            "{y}",
            "{%",
            "\n",
            "\r",
            "\0",
            "\uFEFF",
            "‘",
            "’",
            "，",
            "；",
            "（",
            "\u3000",
            "中",
            "😀",
            "\uD83D",
            "(",
            ")",
            "0",
            ".",
            "1e",
            "99999999999999999999");

    /** A valid script, with the schema, statistics and target under which rules find something in it. */
    private record Sample(String text, Optimizer optimizer) {}

    @Test
    void noDamageMakesAnythingFailOrLoseText() throws IOException {
        List<List<Sample>> groups = samples();
        long first = Long.getLong("seed", 0);
        int parsed = 0;
        int rewritten = 0;
        List<AssertionError> failures = new ArrayList<>();
        for (long seed = first; seed < first + MUTANTS; seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            Sample sample = any(any(groups, random), random);
            Source mutant = new Source(
                    "mutant",
                    damage(sample.text(), any(any(groups, random), random).text(), random));
            try {
                Optimized result = DeepStack.call(() -> examine(mutant, sample.optimizer()));
                parsed += result.syntaxErrors().isEmpty() ? 1 : 0;
                rewritten += result.isChanged() ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                failures.add(new AssertionError("seed " + seed + ": " + mutant.text(), e));
            }
        }
        System.out.printf(
                "%d mutants: %d parsed, %d rewritten, %d failures%n", MUTANTS, parsed, rewritten, failures.size());
        assertAll(failures.stream().map(failure -> () -> {
            throw failure;
        }));
        assertThat(parsed).as("mutants that reach the binder").isGreaterThan(MUTANTS / 10);
        assertThat(rewritten).as("mutants that a rule rewrites").isGreaterThan(MUTANTS / 200);
    }

    @Test
    void groupingByThePositionOfAnAggregateIsLeftAlone() {
        Source script = new Source("script", """
                set hive.groupby.position.alias=true;
                select count(site) name, count(distinct visitor), count(distinct ip) from visits group by 1""");
        assertThat(examine(script, Ungated.optimizer(Options.of(Target.HIVE2))).changes())
                .isEmpty();
    }

    private static Optimized examine(Source mutant, Optimizer optimizer) {
        Script script = ScriptParser.parse(mutant);
        assertThat(script.statements()).extracting(Statement::span).isEqualTo(ScriptParser.split(mutant));
        for (Diagnostic diagnostic : optimizer.check(mutant)) {
            assertThat(diagnostic.offset()).isBetween(0, mutant.text().length());
            assertThat(diagnostic.position().column()).isPositive();
        }
        Optimized result = optimizer.optimize(mutant);
        if (result.changes().isEmpty()) {
            assertThat(result.text()).isEqualTo(mutant.text());
        }
        // Respelling may bring to light what a full-width semicolon hid.
        boolean respelt =
                result.changes().stream().anyMatch(change -> change.strategy().equals("spelling"));
        if (script.syntaxErrors().isEmpty() && !respelt) {
            assertThat(result.syntaxErrors()).as("errors in %s", result.text()).isEmpty();
        }
        return result;
    }

    private static String damage(String text, String other, Random random) {
        int at = random.nextInt(text.length());
        return switch (random.nextInt(10)) {
            case 0, 1 -> text.substring(0, at) + any(DEBRIS, random) + text.substring(at);
            case 2 -> text.substring(0, at) + text.substring(Math.min(text.length(), at + 1 + random.nextInt(20)));
            case 3 -> text.substring(0, at) + other.substring(random.nextInt(other.length()));
            case 4, 5, 6 -> replaceWord(text, random.nextBoolean() ? text : other, random);
            default -> Samples.mutate(text, random);
        };
    }

    /** Mostly leaves the syntax whole, and so tries what stands behind the parser. */
    private static String replaceWord(String text, String donor, Random random) {
        List<Span> places = words(text);
        List<Span> choices = words(donor);
        if (places.isEmpty() || choices.isEmpty()) {
            return text;
        }
        Span place = any(places, random);
        return text.substring(0, place.start())
                + new Source("donor", donor).text(any(choices, random))
                + text.substring(place.end());
    }

    private static List<Span> words(String text) {
        return Lexeme.in(new Source("sample", text), new Span(0, text.length())).stream()
                .filter(lexeme -> lexeme.kind() == Lexeme.Kind.OTHER || lexeme.kind() == Lexeme.Kind.PLACEHOLDER)
                .map(Lexeme::span)
                .filter(span -> "(),.;=".indexOf(text.charAt(span.start())) < 0)
                .toList();
    }

    private static List<List<Sample>> samples() throws IOException {
        Optimizer plain = Ungated.optimizer(Options.of(Target.HIVE2));
        List<List<Sample>> groups = new ArrayList<>();
        groups.add(Stream.of("syntax/hive4.hql", "syntax/beyond-hive4.hql")
                .flatMap(file -> Samples.statements(file).stream())
                .map(text -> new Sample(text, plain))
                .toList());
        groups.add(CaseFile.all().stream()
                .flatMap(file -> file.cases().stream())
                .map(ruleCase -> new Sample(
                        ruleCase.input(), Ungated.optimizer(ruleCase.options().withRules(Rules.ALL))))
                .toList());
        if (System.getProperty("scripts") != null) {
            groups.add(statementsIn(Path.of(System.getProperty("scripts"))).stream()
                    .map(text -> new Sample(text, plain))
                    .toList());
        }
        return groups;
    }

    private static List<String> statementsIn(Path folder) throws IOException {
        List<String> statements = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                Source source = new Source(file.toString(), Files.readString(file));
                ScriptParser.split(source).forEach(span -> statements.add(source.text(span)));
            }
        }
        statements.removeIf(text -> text.length() > LONGEST_SAMPLE);
        return statements;
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
