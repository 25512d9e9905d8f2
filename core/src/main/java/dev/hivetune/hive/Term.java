package dev.hivetune.hive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A typed scalar expression. Terms that are equal compute the same thing. */
public sealed interface Term {
    HiveType type();

    /** A column of the rows at hand. The id is unique in a statement; the name is only there to be read. */
    record Slot(int id, String name, HiveType type) implements Term {}

    /** The value is plain, as {@link HiveType.Kind} describes. */
    record Constant(HiveType type, @Nullable Object value) implements Term {
        public static final Constant NULL = new Constant(HiveType.VOID, null);

        public static Constant of(boolean value) {
            return new Constant(HiveType.BOOLEAN, value);
        }

        public static Constant of(int value) {
            return new Constant(HiveType.INT, value);
        }

        public static Constant of(String value) {
            return new Constant(HiveType.STRING, value);
        }
    }

    /**
     * A call of one of Hive's functions or operators, under its name in Hive's registry.
     *
     * @param repeatable false if equal arguments may give another result, as with {@code rand}
     */
    record Call(Form form, String function, List<Term> arguments, HiveType type, boolean repeatable) implements Term {
        public Call with(List<Term> newArguments) {
            return new Call(form, function, List.copyOf(newArguments), type, repeatable);
        }
    }

    enum Form {
        SCALAR,
        /** Converts its argument to the call's type. */
        CAST,
        /** Of a struct, or of each struct in an array. The second argument is the field's position. */
        FIELD,
        /** A table function, which gives its rows as an array of structs. */
        TABLE,
        /**
         * An aggregate function. The first argument is a group's rows, as an array of structs. The others are the
         * function's own: each is a constant, or else a {@link Slot} whose id is a position in those structs.
         */
        AGGREGATE
    }

    /** The terms that are evaluated to evaluate this one. */
    default List<Term> operands() {
        if (this instanceof Call call) {
            return call.form() == Form.AGGREGATE ? call.arguments().subList(0, 1) : call.arguments();
        }
        return List.of();
    }

    default boolean isCallOf(String function) {
        return this instanceof Call call
                && call.form() == Form.SCALAR
                && call.function().equals(function);
    }

    default boolean isRepeatable() {
        return !(this instanceof Call call && !call.repeatable())
                && operands().stream().allMatch(Term::isRepeatable);
    }

    default Stream<Slot> slots() {
        return this instanceof Slot slot ? Stream.of(slot) : operands().stream().flatMap(Term::slots);
    }

    /** This term with its operands replaced. */
    default Term map(UnaryOperator<Term> replacement) {
        if (!(this instanceof Call call)) {
            return this;
        }
        List<Term> arguments = new ArrayList<>(call.arguments());
        for (int i = 0; i < operands().size(); i++) {
            arguments.set(i, replacement.apply(arguments.get(i)));
        }
        return call.with(arguments);
    }

    default Term substitute(Map<Slot, ? extends Term> definitions) {
        Term defined = this instanceof Slot slot ? definitions.get(slot) : null;
        return defined != null ? defined : map(operand -> operand.substitute(definitions));
    }
}
