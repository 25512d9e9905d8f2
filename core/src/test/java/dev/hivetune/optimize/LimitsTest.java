package dev.hivetune.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Source;
import dev.hivetune.testing.LargeScript;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Through the library, on a thread with a small stack. {@code ScaleBenchmark} measures time and memory. */
class LimitsTest {
    private static final long SMALL_STACK = 256 << 10;

    @ParameterizedTest
    @EnumSource
    void takesWhatIsWithinTheLimits(LargeScript shape) throws Exception {
        String script = shape.text(shape.isLong() ? shape.size() / 200 : shape.size());
        List<Diagnostic> found = check(script);
        assertThat(found)
                .filteredOn(Diagnostic::isSyntaxError)
                .hasSize(shape == LargeScript.SYNTAX_ERRORS ? shape.size() / 200 : 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"OR", "IN", "SUM", "CASE", "NESTED_QUERIES"})
    void rewritesWhatIsWithinTheLimits(LargeScript shape) throws Exception {
        // The rewrite adds a level of its own.
        Source script = new Source("large", shape.text(shape.size() - 2));
        Optimized result = onSmallStack(() -> optimizer().optimize(script));
        assertThat(result.changes()).hasSize(1);
        assertThat(result.syntaxErrors()).isEmpty();
    }

    static Stream<Arguments> tooLarge() {
        String nesting = "more than 500 levels of nesting";
        String chain = "more than 20,000 operators in one chain";
        return Stream.of(
                arguments(named("parentheses", LargeScript.NESTED_PARENTHESES.text(Limits.NESTING + 1)), nesting),
                arguments(named("cases", LargeScript.NESTED_CASES.text(Limits.NESTING + 1)), nesting),
                arguments(named("open parentheses", "select " + "(".repeat(100_000)), nesting),
                arguments(named("sum", "select 1" + "+1".repeat(Limits.CHAINED_OPERATORS + 1)), chain),
                arguments(named("calls", "select 1" + "+f(1,2)".repeat(Limits.CHAINED_OPERATORS + 1)), chain),
                arguments(named("negations", "select " + "not ".repeat(100_000) + "a"), chain),
                arguments(named("fields", "select a" + ".b[0]".repeat(100_000)), chain),
                arguments(named("explains", "explain ".repeat(100_000) + "select 1"), chain),
                arguments(
                        named("joins", LargeScript.JOINS.text(Limits.SOURCES)),
                        "more than 1,000 tables in one FROM clause"),
                arguments(
                        named("tokens", "select " + "1,".repeat(Limits.TOKENS / 2) + "1"),
                        "more than 10,000,000 tokens in one script; split it"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("tooLarge")
    void refusesWhatIsPastThem(String script, String message) throws Exception {
        assertThat(check(script)).extracting(Diagnostic::message).containsExactly(message);
    }

    @Test
    void leavesTheRewritesPastTheLimitAlone() {
        String query = "select count(distinct a) from t;\n";
        Optimized result = optimizer().optimize(new Source("large", query.repeat(Limits.REWRITES + 2)));
        assertThat(result.changes()).hasSize(Limits.REWRITES);
        assertThat(result.leftAlone())
                .extracting(Optimized.LeftAlone::reason)
                .hasSize(2)
                .containsOnly("the file has more than 10,000 rewrites; split it");
        assertThat(result.text()).endsWith(";\n" + query + query);
    }

    @Test
    void takesTheLongestChain() throws Exception {
        assertThat(check("select 1" + "+1".repeat(Limits.CHAINED_OPERATORS))).isEmpty();
    }

    /** Each opening would otherwise be a search to the end of the text. */
    @ParameterizedTest
    @ValueSource(strings = {"/* ", "$[", "\\'", "/* /* */ x"})
    void refusesOpeningsWithoutEnd(String opening) throws Exception {
        assertThat(check("select " + opening.repeat(200_000))).singleElement().matches(Diagnostic::isSyntaxError);
    }

    @Test
    void aVariableThatKeepsDoublingStaysAPlaceholder() throws Exception {
        assertThat(check("set hivevar:x=ab;" + "set hivevar:x=${x}${x};".repeat(60) + "select * from t_${x}"))
                .isEmpty();
    }

    @Test
    void theSessionCarriesOnFromOnePartOfALongScriptToTheNext() throws Exception {
        String script = LargeScript.SCHEMA + "set x=1; select '" + "-".repeat(1 << 20)
                + "'; select 1; select ${x} + page from visits";
        assertThat(check(script))
                .extracting(Diagnostic::rule)
                .containsExactlyInAnyOrder("misread-variable", "unpruned-scan");
    }

    private static List<Diagnostic> check(String script) throws Exception {
        return onSmallStack(() -> optimizer().check(new Source("large", script)));
    }

    private static Optimizer optimizer() {
        return Ungated.optimizer(Options.of(Target.HIVE2));
    }

    private static <T> T onSmallStack(Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(null, task, "small stack", SMALL_STACK).start();
        return task.get();
    }
}
