package dev.hivetune.engine.local.query;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.query.mapping.Mappings;
import dev.hivetune.engine.local.query.mapping.Template;
import dev.hivetune.hive.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes terms as SQL: in DuckDB's own functions where {@link Mappings} has a row, and as calls of Hive's elsewhere. */
final class TermWriter {
    private static final Pattern NAME = Pattern.compile("\\w+");

    /** DuckDB plans in time quadratic in an expression's depth, so a deeper one is left to Hive's classes as a whole. */
    private static final int DEEPEST_IN_SQL = 100;

    /** Those recurse on DuckDB's threads, whose stacks are small, so one function takes only so many levels. */
    private static final int DEEPEST_IN_ONE_FUNCTION = 300;

    /** DuckDB keeps a vector of 32 KB or so for each call, on each thread. */
    private static final int MOST_CALLS_IN_SQL = 30_000;

    private final HiveCalls hive;
    private final Function<Term.Slot, String> slots;
    private int variables;

    TermWriter(HiveCalls hive, Function<Term.Slot, String> slots) {
        this.hive = hive;
        this.slots = slots;
    }

    /** Of exactly the term's stored type, and safe to use as an operand. */
    String sql(Term term) {
        if (term instanceof Term.Constant constant) {
            return Encoding.literal(constant.type(), constant.value());
        }
        if (term instanceof Term.Slot slot) {
            return slots.apply(slot);
        }
        Term.Call call = (Term.Call) term;
        if (hive.takesWhole(call) || isTooLargeForSql(call)) {
            return byHive(
                    call,
                    inner -> call.depth() - inner.depth() < DEEPEST_IN_ONE_FUNCTION || inner.depth() <= DEEPEST_IN_SQL);
        }
        Optional<Template> template = Mappings.find(call, hive.functions());
        return template.isPresent()
                ? filled(template.get(), call)
                : byHive(call, inner -> Mappings.find(inner, hive.functions()).isEmpty());
    }

    private static boolean isTooLargeForSql(Term.Call call) {
        return call.depth() > DEEPEST_IN_SQL
                || (call.size() > MOST_CALLS_IN_SQL
                        && call.descendants()
                                        .filter(Term.Call.class::isInstance)
                                        .count()
                                > MOST_CALLS_IN_SQL);
    }

    /** An argument that the template repeats is computed once, as the parameter of a lambda. */
    private String filled(Template template, Term.Call call) {
        List<String> arguments = new ArrayList<>();
        for (Term operand : call.operands()) {
            arguments.add(sql(operand));
        }
        Map<String, String> bound = new LinkedHashMap<>();
        IntPredicate isComputed = i -> !(call.operands().get(i) instanceof Term.Constant)
                && !NAME.matcher(arguments.get(i)).matches();
        if (IntStream.range(0, arguments.size()).filter(isComputed).anyMatch(template.repeated())) {
            for (int i : IntStream.range(0, arguments.size()).filter(isComputed).toArray()) {
                String variable = "v" + ++variables;
                bound.put(variable, arguments.set(i, variable));
            }
        }
        String body = template.filled(arguments, Encoding.storedType(call.type()), () -> fallback(call, arguments));
        return bound.isEmpty()
                ? body
                : "invoke(lambda " + String.join(", ", bound.keySet()) + ": " + body + ", "
                        + String.join(", ", bound.values()) + ")";
    }

    private String fallback(Term.Call call, List<String> arguments) {
        List<Term.Slot> inputs = new ArrayList<>();
        Term shallow = call.map(operand -> operand instanceof Term.Constant ? operand : input(operand, inputs));
        List<String> passed = IntStream.range(0, arguments.size())
                .filter(i -> !(call.operands().get(i) instanceof Term.Constant))
                .mapToObj(arguments::get)
                .toList();
        return hive.sql((Term.Call) shallow, inputs, passed, true);
    }

    /** Nested calls of Hive's classes become one function, so that values cross to Java and back only once. */
    private String byHive(Term.Call call, Predicate<Term.Call> takesIn) {
        Map<Term, Term.Slot> shared = new HashMap<>();
        List<Term.Slot> inputs = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        Function<Term, Term.Slot> passed = term -> {
            arguments.add(sql(term));
            return input(term, inputs);
        };
        Term fused = call.map(operand -> fused(
                operand,
                takesIn,
                term -> term.isRepeatable() ? shared.computeIfAbsent(term, passed) : passed.apply(term)));
        return hive.sql((Term.Call) fused, inputs, arguments, false);
    }

    private static Term fused(Term term, Predicate<Term.Call> takesIn, UnaryOperator<Term> passed) {
        if (term instanceof Term.Call call && takesIn.test(call)) {
            return call.map(operand -> fused(operand, takesIn, passed));
        }
        return term instanceof Term.Constant ? term : passed.apply(term);
    }

    private static Term.Slot input(Term term, List<Term.Slot> inputs) {
        Term.Slot input = new Term.Slot(inputs.size(), "input", term.type());
        inputs.add(input);
        return input;
    }
}
