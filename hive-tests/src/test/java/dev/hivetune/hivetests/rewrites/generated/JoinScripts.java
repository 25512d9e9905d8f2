package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Draws scripts for the rules about joins that multiply rows, and about rows that are distinct already. */
final class JoinScripts {
    static final List<Scripts.Shape> ON_HIVE = shapes(draft -> {
        if (draft.choices.oneIn(3, "shuffled joins")) {
            draft.session.put("hive.auto.convert.join", "false");
        }
        // A join over groups loses rows only where it has several reducers.
        if (draft.choices.oneIn(3, "more reducers")) {
            draft.session.put("mapreduce.job.reduces", "4");
        }
        // Hive 2 would refuse every join without a key.
        draft.session.put("hive.strict.checks.cartesian.product", "false");
    });

    static final List<Scripts.Shape> ON_SPARK = Stream.concat(
                    shapes(JoinScripts::sparkSession).stream(),
                    Stream.of(shape(
                            "late-filter", 2, JoinScripts::sparkSession, draft -> new LateLookups(draft).query())))
            .toList();

    private JoinScripts() {}

    private static void sparkSession(ScriptDraft draft) {
        if (draft.choices.oneIn(3, "shuffled joins")) {
            draft.session.put("spark.sql.autoBroadcastJoinThreshold", "-1");
        }
    }

    private static List<Scripts.Shape> shapes(Consumer<ScriptDraft> session) {
        return List.of(
                shape("many-to-many-join", 4, session, draft -> new SelfJoins(draft).query()),
                shape("or-join", 2, session, draft -> new KeylessJoins(draft).onEitherKey()),
                shape("range-join", 2, session, draft -> new KeylessJoins(draft).onRange()),
                shape("unused-join", 2, session, draft -> new UniqueRows(draft).withUnusedJoin()),
                shape("needless-distinct", 2, session, draft -> new UniqueRows(draft).deduplicatedAgain()));
    }

    private static Scripts.Shape shape(
            String rule, int weight, Consumer<ScriptDraft> session, Function<ScriptDraft, String> query) {
        return new Scripts.Shape(rule, weight, draft -> {
            session.accept(draft);
            return Scripts.surrounded(draft, query.apply(draft));
        });
    }

    /** Strings and integers more often than the other types. */
    static String column(ScriptDraft draft, String name) {
        List<String> names = new ArrayList<>(Tables.names(draft.simpleColumns(), "day", "hr"));
        for (int i = 0; i < 3; i++) {
            names.addAll(Tables.names(Tables.SIMPLE.subList(0, 5)));
        }
        return draft.choices.pick(name, names);
    }
}
