package dev.hivetune.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.testing.AggregateQueries;
import dev.hivetune.testing.Pair;
import dev.hivetune.verify.table.AssumedTypes;
import dev.hivetune.verify.table.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VerifierTest {
    private static final Verifier VERIFIER = new Verifier();

    @AfterAll
    static void close() {
        VERIFIER.close();
    }

    @ParameterizedTest
    @MethodSource("dev.hivetune.testing.Pair#all")
    void givesEachPairItsVerdict(Pair pair) {
        assertThat(summary(pair.verify(VERIFIER))).as(pair.title()).startsWith(pair.verdict());
    }

    @Test
    void theSameSeedGivesTheSameDatabase() {
        Pair pair = new Pair(
                "different",
                "",
                "select avg(ms) from visits",
                "select avg(m) from (select avg(ms) m from visits group by site) s");
        assertThat(((Verdict.Different) pair.verify(VERIFIER)).asHiveQl())
                .isEqualTo(((Verdict.Different) pair.verify(VERIFIER)).asHiveQl());
    }

    @Test
    void otherNamesAndAnInferredSchemaAreNotes() {
        Verdict.NoDifferenceFound verdict = (Verdict.NoDifferenceFound)
                new Pair("same", "", "select a x from t where n > 1 and flag", "select a y from t where flag and 1 < n")
                        .verify(VERIFIER);
        assertThat(verdict.renamed())
                .containsExactly("column 1 of result 1 is called x in the first script and y in the second");
        assertThat(verdict.notes())
                .containsExactly("with no DDL, the schema was inferred: default.t (a string, flag boolean, n bigint)");
    }

    @Test
    void coverageNamesWhatWasNeverSeen() {
        String query =
                "select case when ms > 7 then 1 end from visits v left join sites s on v.site = s.name where ms > 5 and ms > 3";
        Verdict.Coverage coverage =
                ((Verdict.NoDifferenceFound) new Pair("same", "", query, query).verify(VERIFIER)).coverage();
        assertThat(coverage).isEqualTo(new Verdict.Coverage(6, 8, List.of("filter (ms > 3) was never false")));
    }

    @Test
    void runsNoneOfTheUsersCode() {
        String query = "select reflect('java.lang.System', 'setProperty', 'hivetune.ran', 'yes'), ms from visits";
        assertThat(new Pair("same", "", query, query).verify(VERIFIER)).isInstanceOf(Verdict.NoDifferenceFound.class);
        assertThat(System.getProperty("hivetune.ran")).isNull();
    }

    @Test
    void refutesEveryMutantOfAQueryInWhichEachPartMatters() {
        Source source = new Source("query", """
                select distinct s.region, count(distinct v.visitor)
                from visits v join sites s on v.site = s.name
                where v.day between '2026-01-01' and '2026-01-31' and v.url like 'http://%/cart' and v.ms is not null
                group by s.region, v.day
                having count(*) > 2""");
        List<Mutant> mutants = Mutant.of(source);
        assertThat(mutants).extracting(Mutant::kind).contains(Mutant.Kind.values());
        assertThat(mutants)
                .filteredOn(mutant -> !(new Pair(
                                        "different",
                                        "",
                                        source.text(),
                                        mutant.mutated().text())
                                .verify(VERIFIER)
                        instanceof Verdict.Different))
                .isEmpty();
    }

    @Test
    void everyStrategyKeepsTheAnswersOfGeneratedQueries() {
        Schema schema = Schema.of(
                List.of(ScriptParser.parse(new Source("schema", AggregateQueries.SCHEMA))), Settings.of(Target.HIVE4));
        int verified = 0;
        for (long seed = 0; seed < Long.getLong("generated.count", 20); seed++) {
            String query = new AggregateQueries(seed).query();
            for (String rewrite : AggregateQueries.rewrites(query, Target.HIVE2)) {
                SearchOptions options =
                        new SearchOptions(seed, 25, Duration.ofMinutes(2), AssumedTypes.NATURAL, Set.of());
                assertThat(summary(VERIFIER.verify(new Source("a", query), new Source("b", rewrite), schema, options)))
                        .as(rewrite)
                        .isEqualTo("same");
                verified++;
            }
        }
        assertThat(verified).isGreaterThan(40);
    }

    private static String summary(Verdict verdict) {
        if (verdict instanceof Verdict.Different different) {
            return "different " + different.difference().kind().name().toLowerCase(Locale.ROOT) + " on "
                    + different.database().size() + ".";
        }
        return verdict instanceof Verdict.Undecided undecided
                ? "undecided " + undecided.position() + " " + undecided.cause()
                : "same";
    }
}
