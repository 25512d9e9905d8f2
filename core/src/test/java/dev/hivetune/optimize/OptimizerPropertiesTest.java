package dev.hivetune.optimize;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.testing.AggregateQueries;
import dev.hivetune.testing.Samples;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded scripts, dressed as people save them. */
class OptimizerPropertiesTest {
    private static final List<String> GAPS = List.of(
            " ", " ", " ", " ", " ", " ", "  ", "\t", "\n", "\n    ", "\r\n", " -- 注释; it's %d\n", " /* 😀; %d */ ");
    private static final List<String> STRATEGIES =
            Rules.named("distinct-bottleneck").strategies();

    @Test
    void aScriptWithNothingToChangeComesBackAsItWas() {
        List<String> samples = Samples.statements("syntax/hive4.hql").stream()
                .filter(sql -> !sql.matches("(?is).*(\\(distinct|cube|rollup|grouping sets).*"))
                .toList();
        for (long seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            String script = dress(
                    Stream.generate(() -> samples.get(random.nextInt(samples.size())))
                            .map(sql -> random.nextInt(5) == 0
                                    ? Samples.mutate(sql, random).replace("distinct", "")
                                    : sql)
                            .limit(5),
                    random);
            Optimized result = optimizer(random).optimize(new Source("script", script));
            assertThat(result.text()).as("seed %d", seed).isEqualTo(script);
            assertThat(result.changes()).isEmpty();
        }
    }

    @Test
    void optimizingTwiceChangesNothingMoreAndNoCommentIsLost() {
        int changed = 0;
        for (long seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            Source script = new Source(
                    "script", dress(Stream.generate(() -> nested(random)).limit(2), random));
            Optimizer optimizer = optimizer(random);
            Optimized once = optimizer.optimize(script);
            Source output = new Source("output", once.text());
            Optimized twice = optimizer.optimize(output);
            assertThat(twice.syntaxErrors()).as("seed %d", seed).isEmpty();

            assertThat(twice.text()).as("seed %d", seed).isEqualTo(once.text());
            assertThat(comments(output)).as("seed %d", seed).containsAll(comments(script));
            changed += once.isChanged() ? 1 : 0;
        }
        assertThat(changed).isGreaterThan(250);
    }

    @Test
    void damagedScriptsAreReportedOrRewrittenButNeverCrash() {
        int broken = 0;
        for (long seed = 0; seed < 1500; seed++) {
            Random random = new Random(seed);
            Optimizer optimizer = optimizer(random);
            Optimized once = optimizer.optimize(new Source("script", Samples.mutate(nested(random), random)));
            assertThat(optimizer.optimize(new Source("output", once.text())).text())
                    .as("seed %d", seed)
                    .isEqualTo(once.text());
            broken += once.syntaxErrors().size();
        }
        assertThat(broken).isBetween(300, 1400);
    }

    private static String nested(Random random) {
        String query = new AggregateQueries(random.nextLong()).query();
        return switch (random.nextInt(6)) {
            case 0 -> "insert overwrite table target " + query;
            case 1 -> "with c as (" + query + ") select * from c";
            case 2 -> "select count(*), count(distinct col0), count(distinct col1) from (" + query + ") inner_query";
            case 3 -> query + " union all " + query;
            default -> query;
        };
    }

    private static Optimizer optimizer(Random random) {
        Options options = Options.of(Target.HIVE_VERSIONS.get(random.nextInt(3)));
        return Ungated.optimizer(
                random.nextBoolean()
                        ? options
                        : options.withStrategies(
                                Map.of("distinct-bottleneck", STRATEGIES.get(random.nextInt(STRATEGIES.size())))));
    }

    private static String dress(Stream<String> statements, Random random) {
        String script = statements.collect(
                joining(";\n", random.nextInt(5) == 0 ? "\uFEFF" : "", random.nextBoolean() ? ";\n" : ""));
        String dressed = Pattern.compile(" ")
                .matcher(script)
                .replaceAll(space -> GAPS.get(random.nextInt(GAPS.size())).replace("%d", "#" + space.start()));
        return random.nextBoolean() ? dressed.toUpperCase(Locale.ROOT) : dressed;
    }

    private static List<String> comments(Source source) {
        return Lexeme.in(source, new Span(0, source.text().length())).stream()
                .filter(lexeme -> lexeme.kind() == Lexeme.Kind.COMMENT)
                .map(lexeme -> source.text(lexeme.span()))
                .toList();
    }
}
