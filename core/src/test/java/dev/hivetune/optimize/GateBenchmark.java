package dev.hivetune.optimize;

import static dev.hivetune.testing.LargeQuery.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import java.time.Duration;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code optimize} on what is hard for its gate, at a tenth of each limit and in full. {@code -Dshapes=REGEX} narrows them. */
class GateBenchmark {
    /** Quadratic growth would be 100. */
    private static final int MOST_GROWTH = 20;

    private record Shape(String name, int limit, IntFunction<String> text) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Shape> shapes() {
        return Stream.of(
                        new Shape("IN in WHERE", 50_000, size -> report("v", "t WHERE " + in(size))),
                        new Shape("IN in an aggregate", 50_000, size -> report("if(" + in(size) + ", v, NULL)", "t")),
                        new Shape("OR in WHERE", 5_000, size -> report("v", "t WHERE " + or(size))),
                        new Shape("OR in an aggregate", 5_000, size -> report("if(" + or(size) + ", v, NULL)", "t")),
                        new Shape(
                                "CASE in an aggregate",
                                5_000,
                                size -> report("CASE " + each(size, "WHEN k = # THEN 'x#' ", "") + "END", "t")),
                        new Shape(
                                "levels of if",
                                200,
                                size -> report(each(size, "if(k = #, 'x#', ", "") + "v" + ")".repeat(size), "t")),
                        new Shape(
                                "levels in FROM",
                                200,
                                size -> report(
                                        "v",
                                        "(SELECT g, v, w, k FROM ".repeat(size) + "t"
                                                + each(size, " WHERE k <> #) q", ""))),
                        new Shape(
                                "UNION of rewrites",
                                5_000,
                                size -> each(size, report("v", "t# WHERE k > #"), " UNION ALL\n")),
                        new Shape(
                                "rewrites of one form", 200, size -> each(size, report("v", "t# WHERE k > #"), ";\n")),
                        new Shape(
                                "rewrites that differ",
                                200,
                                size -> each(size, report("if(k > #, v#, NULL)", "t#"), ";\n")))
                .filter(shape -> shape.name().matches(System.getProperty("shapes", ".*")));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void timeGrowsInStepWithTheInput(Shape shape) {
        seconds(shape.text().apply(shape.limit() / 100));
        double tenth = seconds(shape.text().apply(shape.limit() / 10));
        double full = seconds(shape.text().apply(shape.limit()));
        System.out.printf(Locale.ROOT, "| %s | %,d | %.2f | %.2f |%n", shape, shape.limit(), tenth, full);
        assertThat(full).isLessThan(MOST_GROWTH * tenth);
    }

    private static String report(String counted, String from) {
        return "SELECT g, count(DISTINCT %s) a, count(DISTINCT w) b, count(*) n FROM %s GROUP BY g"
                .formatted(counted, from);
    }

    private static String in(int size) {
        return "k IN (" + each(size, "#", ", ") + ")";
    }

    private static String or(int size) {
        return each(size, "(k = # AND v <> 'x#')", " OR ");
    }

    /** Of processor time, DuckDB's included. */
    private static double seconds(String script) {
        Duration before = processorTime();
        try (Optimizer optimizer = new Optimizer(Options.of(Target.HIVE4))) {
            Optimized result = optimizer.optimize(new Source("script", script));
            assertThat(result.leftAlone())
                    .extracting(Optimized.LeftAlone::reason)
                    .isEmpty();
            assertThat(result.changes()).isNotEmpty();
        }
        return processorTime().minus(before).toMillis() / 1e3;
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
