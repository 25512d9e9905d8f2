package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The expressions of a Spark script whose values may be other than Hive's, which are all that the embedded engine has.
 * The typer notes each here, and gets back the term to go on with.
 */
public final class Divergences {
    private static final int HASH_VALUES = 3;

    /** What such an expression is taken to give. A verdict that holds under each does not rest on any. */
    public enum Guess {
        AS_ON_HIVE,
        NEVER_NULL,
        /** NULL for some arguments, a made-up value for others, and Hive's for the rest. */
        ERRATIC
    }

    /**
     * One such expression.
     *
     * @param what for a message, such as {@code greatest()}
     * @param key equal for the same computation in two scripts
     * @param guessable false where no {@link Guess} spans what Spark may do, as for an aggregate that Hive lacks
     */
    public record Divergence(Span span, String what, String key, boolean guessable) {}

    private final Guess guess;
    private final List<Divergence> noted = new ArrayList<>();

    public Divergences(Guess guess) {
        this.guess = guess;
    }

    /** Those noted since the last call. */
    public List<Divergence> drain() {
        List<Divergence> all = List.copyOf(noted);
        noted.clear();
        return all;
    }

    /** Notes a divergence that is applied last, and so has the same effect in two scripts that both have it. */
    void noteShared(Span span, String what) {
        noted.add(new Divergence(span, what, what, true));
    }

    void noteUnguessable(Span span, String what) {
        noted.add(new Divergence(span, what, what, false));
    }

    /** @param onHive the expression's value there, from these operands */
    Term note(Span span, String what, List<Term> operands, Term onHive, Typing typing) {
        if (onHive.type().is(HiveType.Kind.VOID) || !onHive.isRepeatable()) {
            noteUnguessable(span, what);
            return onHive;
        }
        noted.add(new Divergence(
                span,
                what,
                what
                        + operands.stream()
                                .flatMap(Term::descendants)
                                .map(Divergences::label)
                                .toList(),
                true));
        HiveFunctions functions = typing.functions();
        Term other = onHive.type().isComplex() ? onHive : madeUp(onHive.type(), functions);
        return switch (guess) {
            case AS_ON_HIVE -> onHive;
            case NEVER_NULL -> functions.call("coalesce", onHive, other);
            case ERRATIC -> {
                Term hash = functions.call(
                        "hash",
                        Stream.concat(
                                        Stream.of(Term.Constant.of(what)),
                                        operands.stream().map(operand -> withNullMarked(operand, functions)))
                                .toList());
                Term choice = functions.call("pmod", hash, Term.Constant.of(HASH_VALUES));
                yield typing.conversions()
                        .call(
                                "when",
                                List.of(
                                        functions.call("=", choice, Term.Constant.of(0)),
                                        other,
                                        functions.call("=", choice, Term.Constant.of(1)),
                                        new Term.Constant(onHive.type(), null),
                                        onHive));
            }
        };
    }

    /** To {@code hash}, NULL is 0. */
    private static Term withNullMarked(Term operand, HiveFunctions functions) {
        return operand.type().isComplex() || operand.type().is(HiveType.Kind.VOID)
                ? operand
                : functions.call("coalesce", functions.cast(operand, HiveType.STRING), Term.Constant.of("null"));
    }

    private static Term madeUp(HiveType type, HiveFunctions functions) {
        boolean isMoment = type.is(HiveType.Kind.DATE) || type.is(HiveType.Kind.TIMESTAMP);
        return functions.cast(Term.Constant.of(isMoment ? "2026-01-01" : "1"), type);
    }

    /** Without the numbers of slots, which differ from script to script. */
    private static String label(Term term) {
        return term instanceof Term.Slot slot
                ? slot.name()
                : term instanceof Term.Call call ? call.function() : term.toString();
    }
}
