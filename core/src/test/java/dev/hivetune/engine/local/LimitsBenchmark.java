package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.hivetune.engine.Engine;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.testing.LargeLoad;
import dev.hivetune.testing.LargeQuery;
import dev.hivetune.verify.SearchOptions;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import dev.hivetune.verify.table.AssumedTypes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each limit at a tenth of its size and in full, for {@code run} and for {@code verify}. */
class LimitsBenchmark {
    /** Quadratic growth would be 100. */
    private static final int MOST_GROWTH = 25;

    /** Below this the clock's ticks and the compiler's work decide a ratio. */
    private static final double LEAST_SECONDS = 0.1;

    private static final int DATABASES = 8;

    private interface Work {
        void run(int size) throws IOException;
    }

    private record Cost(double seconds, double megabytes) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void run(LargeQuery query) {
        try (Engine engine = LocalEngine.open(folder)) {
            engine.run(LargeQuery.TABLE + "; " + LargeQuery.ROWS);
            compare(
                    "run " + query,
                    query.limit(),
                    size -> assertThat(engine.query(query.text(size)).lines()).containsExactly(query.answer(size)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void load(LargeLoad load) {
        compare("run " + load, load.limit(), size -> {
            Path warehouse = Files.createTempDirectory(folder, "warehouse");
            try (Engine engine = LocalEngine.open(warehouse)) {
                load.run(engine, warehouse, size);
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void verify(LargeQuery query) {
        SearchOptions options = new SearchOptions(1, DATABASES, Duration.ofMinutes(10), AssumedTypes.NATURAL, Set.of());
        try (Verifier verifier = new Verifier()) {
            compare("verify " + query, query.limit(), size -> {
                Source source = new Source("query", query.text(size));
                assertThat(verifier.verify(source, source, LargeQuery.schema(), options))
                        .isInstanceOf(Verdict.NoDifferenceFound.class);
            });
        }
    }

    private static void compare(String name, int limit, Work work) {
        cost(work, Math.max(2, limit / 100));
        Cost tenth = cost(work, limit / 10);
        Cost full = cost(work, limit);
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.2f | %.2f | %.0f | %.0f |%n",
                name,
                limit,
                tenth.seconds(),
                full.seconds(),
                tenth.megabytes(),
                full.megabytes());
        assertThat(full.seconds()).isLessThan(MOST_GROWTH * Math.max(LEAST_SECONDS, tenth.seconds()));
    }

    /** The processor time of the whole process, DuckDB included, and what the working thread allocates in Java. */
    private static Cost cost(Work work, int size) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        return DeepStack.call(() -> {
            Duration before = processorTime();
            long allocated = threads.getCurrentThreadAllocatedBytes();
            try {
                work.run(size);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Cost(
                    processorTime().minus(before).toMillis() / 1e3,
                    (threads.getCurrentThreadAllocatedBytes() - allocated) / 1e6);
        });
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
