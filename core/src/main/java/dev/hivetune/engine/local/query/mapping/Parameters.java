package dev.hivetune.engine.local.query.mapping;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveType.Kind;
import dev.hivetune.hive.Term;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** What a row asks of an argument. */
final class Parameters {
    static final Predicate<Term> ANY = term -> true;
    static final Predicate<Term> PRIMITIVE = typed(type -> !type.isComplex() && !type.is(Kind.VOID));
    static final Predicate<Term> BOOLEAN = ofKind(Kind.BOOLEAN);
    static final Predicate<Term> INT = ofKind(Kind.INT);
    static final Predicate<Term> BIGINT = ofKind(Kind.BIGINT);
    static final Predicate<Term> INTEGRAL = typed(HiveType::isIntegral);
    static final Predicate<Term> DOUBLE = ofKind(Kind.DOUBLE);
    static final Predicate<Term> FLOATING = typed(HiveType::isFloating);
    static final Predicate<Term> DECIMAL = ofKind(Kind.DECIMAL);
    static final Predicate<Term> EXACT = INTEGRAL.or(DECIMAL);
    static final Predicate<Term> STRING = ofKind(Kind.STRING);
    /** Without char, which some functions see padded. */
    static final Predicate<Term> TEXT = STRING.or(ofKind(Kind.VARCHAR));

    static final Predicate<Term> DATE = ofKind(Kind.DATE);
    static final Predicate<Term> TIMESTAMP = ofKind(Kind.TIMESTAMP);
    static final Predicate<Term> ARRAY = ofKind(Kind.ARRAY);
    static final Predicate<Term> MAP = ofKind(Kind.MAP);
    static final Predicate<Term> CONSTANT_TEXT = text(value -> true);

    private static final int FEW = 100;

    private Parameters() {}

    static Predicate<Term> ofKind(Kind kind) {
        return typed(type -> type.is(kind));
    }

    static Predicate<Term> typed(Predicate<HiveType> test) {
        return term -> test.test(term.type());
    }

    /** A constant string. */
    static Predicate<Term> text(Predicate<String> test) {
        return STRING.and(term ->
                term instanceof Term.Constant constant && constant.value() instanceof String text && test.test(text));
    }

    /** A constant int. */
    static Predicate<Term> number(LongPredicate test) {
        return INT.and(term -> term instanceof Term.Constant constant
                && constant.value() instanceof Integer number
                && test.test(number));
    }

    /** Whether the arguments from the given one on, counted from 1, all have one type. */
    static boolean haveType(Site site, int from, HiveType type) {
        return site.call().operands().stream()
                .skip(from - 1L)
                .allMatch(argument -> argument.type().equals(type));
    }

    /** For a row whose SQL nests one level for each argument. */
    static boolean areFew(Site site) {
        return site.call().operands().size() <= FEW;
    }

    static boolean haveResultType(Site site) {
        return haveType(site, 1, site.result());
    }
}
