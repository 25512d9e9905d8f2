package dev.hivetune.sandbox;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds code that is not Hive's own. Such code may write anywhere, and would do so once for each run. */
final class ForeignCode {
    static final String REMEDY = "; --trust-code runs it";

    /** Built-in functions that run other code, other statements, or read the server's files. */
    private static final Set<String> GATEWAYS =
            Set.of("reflect", "reflect2", "java_method", "in_file", "get_splits", "get_llap_splits", "get_sql_schema");

    private ForeignCode() {}

    static void refuseIn(Parsed parsed, State state) {
        Stream.concat(
                        parsed.relations(state).stream().flatMap(relation -> construct(relation).stream()),
                        parsed.calls(state).stream()
                                .map(Expression.Call::name)
                                .filter(name -> !isKnown(name, state))
                                .map(name -> name + "()"))
                .findFirst()
                .ifPresent(code -> {
                    throw new CannotRun("it uses " + code + ", whose effects cannot be redirected" + REMEDY);
                });
    }

    private static boolean isKnown(String function, State state) {
        return state.functions()
                .getOrDefault(function, Functions.builtIn().containsKey(function) && !GATEWAYS.contains(function));
    }

    private static Optional<String> construct(Relation relation) {
        if (relation instanceof Relation.Special special) {
            return Optional.of(special.syntax().construct());
        }
        return relation instanceof Relation.Block block
                ? block.syntax().projection().transform().map(transform -> "TRANSFORM")
                : Optional.empty();
    }
}
