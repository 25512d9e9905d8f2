package dev.hivetune.engine.local.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.query.mapping.Mapping;
import dev.hivetune.engine.local.query.mapping.Mappings;
import dev.hivetune.engine.local.query.mapping.Site;
import dev.hivetune.engine.local.query.mapping.Template;
import dev.hivetune.hive.Evaluator;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds each row of the mappings to the answers of Hive's own class, on random arguments of the types that it takes. {@code -Dseed} and {@code -Dsignatures} search further. */
class MappingsTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int SIGNATURES = Integer.getInteger("signatures", 5);
    private static final int ATTEMPTS = 100 * SIGNATURES;
    private static final int ROWS = 200;
    private static final int MOST_ARGUMENTS = 5;

    private static final List<HiveFunctions> SESSIONS = Stream.of("UTC", "Asia/Shanghai")
            .map(zone -> new HiveFunctions(
                    Map.of("hive.local.time.zone", zone), Map.of(), MappingsTest.class.getClassLoader()))
            .toList();

    private static final RandomValues SAMPLES = new RandomValues(SEED);
    private static final Map<Term.Slot, List<Object>> COLUMNS = new LinkedHashMap<>();
    private static DuckSession session;

    /** A table with a column of each type for each argument. */
    @BeforeAll
    static void fillTable() {
        session = TablesInMemory.newSession();
        List<String> items = new ArrayList<>();
        for (int argument = 0; argument < MOST_ARGUMENTS; argument++) {
            for (HiveType type : RandomValues.TYPES) {
                List<Object> values =
                        Stream.generate(() -> SAMPLES.value(type)).limit(ROWS).toList();
                Term.Slot slot = new Term.Slot(argument, "c" + COLUMNS.size(), type);
                COLUMNS.put(slot, values);
                items.add("unnest(" + Encoding.literal(HiveType.array(type), values) + ") AS " + slot.name());
            }
        }
        session.execute("CREATE TABLE samples AS SELECT " + String.join(", ", items));
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @Test
    void valuesComeBackAsTheyWentIn() {
        COLUMNS.forEach((slot, values) -> assertThat(comparable(slot.type(), byDuckDb(slot.type(), slot.name())))
                .isEqualTo(comparable(slot.type(), values)));
    }

    @TestFactory
    Stream<DynamicTest> everyRowGivesHivesAnswers() {
        return Mappings.ROWS.stream()
                .flatMap(row -> row.functions().stream()
                        .map(function -> DynamicTest.dynamicTest(function, () -> check(row, function))));
    }

    private static void check(Mapping row, String function) {
        RandomValues choices = new RandomValues(SEED + Mappings.ROWS.indexOf(row));
        int checked = 0;
        for (HiveFunctions functions : SESSIONS) {
            List<Term.Call> calls = Stream.generate(() -> randomCall(row, function, functions, choices))
                    .limit(ATTEMPTS)
                    .flatMap(Optional::stream)
                    .filter(call -> isFirstToApply(row, new Site(call, functions)))
                    .distinct()
                    .limit(SIGNATURES)
                    .toList();
            calls.forEach(call -> compare(call, functions));
            checked += calls.size();
        }
        assertThat(checked)
                .as("calls of " + function + " that reach row " + Mappings.ROWS.indexOf(row))
                .isPositive();
    }

    private static boolean isFirstToApply(Mapping row, Site site) {
        Optional<Template> own = row.applyTo(site);
        return own.isPresent() && own.equals(Mappings.find(site.call(), site.functions()));
    }

    private static Optional<Term.Call> randomCall(
            Mapping row, String function, HiveFunctions functions, RandomValues choices) {
        int count = row.parameters().size() + (row.repeating() ? choices.below(3) : 0);
        HiveType favourite = choices.pick(RandomValues.TYPES);
        List<Term> arguments = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int position = i;
            List<Term> accepted = Stream.concat(
                            COLUMNS.keySet().stream().filter(slot -> slot.id() == position), RandomValues.constants())
                    .filter(row.parameters().get(Math.min(i, row.parameters().size() - 1)))
                    .toList();
            List<Term> columns =
                    accepted.stream().filter(Term.Slot.class::isInstance).toList();
            List<Term> alike = columns.stream()
                    .filter(term -> term.type().equals(favourite))
                    .toList();
            // Mostly columns, and mostly of one type: many rows ask for that.
            List<Term> likely = alike.isEmpty() || choices.below(4) == 0 ? columns : alike;
            arguments.add(choices.pick(likely.isEmpty() || choices.below(8) == 0 ? accepted : likely));
        }
        try {
            Term term =
                    switch (row.form()) {
                        case CAST -> functions.cast(arguments.get(0), favourite);
                        case FIELD ->
                            functions.field(
                                    arguments.get(0),
                                    choices.pick(arguments.get(0).type().names()));
                        case TABLE -> functions.table(function, arguments);
                        default -> functions.call(function, arguments);
                    };
            return term instanceof Term.Call call ? Optional.of(call) : Optional.empty();
        } catch (HiveFailure notATypeThatHiveTakes) {
            return Optional.empty();
        }
    }

    private static void compare(Term.Call call, HiveFunctions functions) {
        String sql = new TermWriter(new HiveCalls(session, functions, Long.MAX_VALUE), Term.Slot::name).sql(call);
        List<Term.Slot> inputs = call.slots().distinct().toList();
        Evaluator hive = functions.evaluator(call, inputs);
        StringJoiner unanswered = new StringJoiner(", ");
        List<Object[]> rows = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            int number = row;
            Object[] values =
                    inputs.stream().map(slot -> COLUMNS.get(slot).get(number)).toArray();
            try {
                expected.add(hive.apply(values));
                rows.add(values);
            } catch (HiveFailure hiveHasNoAnswer) {
                unanswered.add(String.valueOf(row));
            }
        }
        String elsewhere =
                unanswered.length() == 0 ? sql : "CASE WHEN rowid NOT IN (" + unanswered + ") THEN " + sql + " END";
        List<Object> actual = new ArrayList<>();
        session.query(
                "SELECT " + Encoding.toWire(call.type(), elsewhere) + " FROM samples WHERE rowid NOT IN ("
                        + unanswered.add("-1") + ") ORDER BY rowid",
                List.of(call.type()),
                row -> actual.add(row.get(0)));
        List<String> wanted = comparable(call.type(), expected);
        List<String> got = comparable(call.type(), actual);
        assertThat(rows).hasSameSizeAs(actual).isNotEmpty();
        for (int row = 0; row < rows.size(); row++) {
            Object[] values = rows.get(row);
            assertThat(got.get(row))
                    .as(() -> sql + " of " + Arrays.deepToString(values) + ", which are "
                            + inputs.stream().map(Term::type).toList())
                    .isEqualTo(wanted.get(row));
        }
    }

    private static List<Object> byDuckDb(HiveType type, String sql) {
        List<Object> values = new ArrayList<>();
        session.query(
                "SELECT " + Encoding.toWire(type, sql) + " FROM samples", List.of(type), row -> values.add(row.get(0)));
        return values;
    }

    /** Literals tell apart all that differs, such as -0.0 or the order of a map. */
    private static List<String> comparable(HiveType type, List<Object> values) {
        return values.stream().map(value -> Encoding.literal(type, value)).toList();
    }
}
