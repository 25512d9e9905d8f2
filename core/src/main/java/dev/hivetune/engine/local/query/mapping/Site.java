package dev.hivetune.engine.local.query.mapping;

import static java.util.Objects.requireNonNull;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;

/** One call that a row may apply to, in the session that it is compiled for. */
public record Site(Term.Call call, HiveFunctions functions) {
    HiveType result() {
        return call.type();
    }

    /** Of an argument, counted from 1 as in a template. */
    HiveType type(int argument) {
        return call.operands().get(argument - 1).type();
    }

    /** For an argument that is a constant string. */
    String text(int argument) {
        return (String) value(argument);
    }

    /** For an argument that is a constant integer. */
    long number(int argument) {
        return ((Number) value(argument)).longValue();
    }

    private Object value(int argument) {
        return requireNonNull(((Term.Constant) call.operands().get(argument - 1)).value());
    }
}
