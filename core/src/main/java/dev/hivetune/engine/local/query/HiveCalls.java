package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveValues;
import dev.hivetune.hive.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes Hive's classes callable from SQL: one DuckDB function for each term that needs them. */
final class HiveCalls {
    private final DuckSession session;
    private final HiveFunctions functions;
    private final long mostTermsInSql;
    private final Map<Term, String> defined = new HashMap<>();
    private final List<String> descriptions = new ArrayList<>();

    HiveCalls(DuckSession session, HiveFunctions functions, long mostTermsInSql) {
        this.mostTermsInSql = mostTermsInSql;
        this.session = session;
        this.functions = functions;
    }

    HiveFunctions functions() {
        return functions;
    }

    /** Whether a term goes to Hive's classes as a whole, even where DuckDB has functions for it. */
    boolean takesWhole(Term term) {
        return term.size() > mostTermsInSql;
    }

    List<String> descriptions() {
        return List.copyOf(descriptions);
    }

    /**
     * SQL for the call's stored value.
     *
     * @param inputs the call's only slots, numbered from 0
     * @param arguments SQL for their stored values
     * @param onlyRarely whether DuckDB handles the usual values itself
     */
    String sql(Term.Call call, List<Term.Slot> inputs, List<String> arguments, boolean onlyRarely) {
        // A seeded rand has a sequence of its own wherever it is written.
        String name = call.isRepeatable()
                ? defined.computeIfAbsent(call, term -> define(call, inputs, onlyRarely))
                : define(call, inputs, onlyRarely);
        String wire = IntStream.range(0, inputs.size())
                .mapToObj(i -> Encoding.toWire(inputs.get(i).type(), arguments.get(i)))
                .collect(joining(", ", name + "(", ")"));
        return Encoding.fromWire(call.type(), wire);
    }

    private String define(Term.Call call, List<Term.Slot> inputs, boolean onlyRarely) {
        String name = session.define(
                "hive_" + (call.function().matches("\\w+") ? call.function() : "operator"),
                inputs.stream().map(Term.Slot::type).toList(),
                call.type(),
                call.isRepeatable(),
                () -> functions.evaluator(call, inputs)::apply);
        descriptions.add(name + ": " + describe(call) + (onlyRarely ? ", for unusual values only" : ""));
        return name;
    }

    private static String describe(Term term) {
        if (term instanceof Term.Constant constant) {
            String text = HiveValues.text(constant.type(), constant.value());
            return constant.value() instanceof String ? "'" + text.replace("\n", "\\n") + "'" : text;
        }
        if (!(term instanceof Term.Call call)) {
            return term.type().toString();
        }
        String ending = call.form() == Term.Form.CAST ? " as " + call.type() + ")" : ")";
        return call.operands().stream().map(HiveCalls::describe).collect(joining(", ", call.function() + "(", ending));
    }
}
