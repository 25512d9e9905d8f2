package dev.hivetune.hive;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

        /** Of terms that are all constants. */
        public static List<@Nullable Object> values(List<Term> constants) {
            List<@Nullable Object> values = new ArrayList<>(constants.size());
            constants.forEach(constant -> values.add(((Constant) constant).value()));
            return values;
        }
    }

    /**
     * A call of one of Hive's functions or operators, under its name in Hive's registry. It is no record because it keeps
     * its hash and its measures, which a walk at each link of a long chain would make quadratic.
     */
    final class Call implements Term {
        private final Form form;
        private final String function;
        private final List<Term> arguments;
        private final HiveType type;
        private final boolean repeatable;
        private final int hash;
        private final int depth;
        private final long size;
        private final boolean whollyRepeatable;

        /** {@code repeatable} is false if equal arguments may give another result, as with {@code rand}. */
        public Call(Form form, String function, List<Term> arguments, HiveType type, boolean repeatable) {
            this.form = form;
            this.function = function;
            this.arguments = List.copyOf(arguments);
            this.type = type;
            this.repeatable = repeatable;
            this.hash = Objects.hash(function, this.arguments, type.kind().name());
            int deepest = 0;
            long terms = 1;
            boolean all = repeatable;
            for (Term operand : operands()) {
                deepest = Math.max(deepest, operand.depth());
                terms += operand.size();
                all &= operand.isRepeatable();
            }
            this.depth = deepest + 1;
            this.size = terms;
            this.whollyRepeatable = all;
        }

        public Form form() {
            return form;
        }

        public String function() {
            return function;
        }

        public List<Term> arguments() {
            return arguments;
        }

        @Override
        public HiveType type() {
            return type;
        }

        @Override
        public List<Term> operands() {
            return form == Form.AGGREGATE ? arguments.subList(0, 1) : arguments;
        }

        @Override
        public int depth() {
            return depth;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public boolean isRepeatable() {
            return whollyRepeatable;
        }

        public Call with(List<Term> newArguments) {
            return new Call(form, function, newArguments, type, repeatable);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other
                    || (other instanceof Call call
                            && hash == call.hash
                            && form == call.form
                            && function.equals(call.function)
                            && type.equals(call.type)
                            && arguments.equals(call.arguments));
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public String toString() {
            return function + arguments;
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
        return List.of();
    }

    /** How many calls lie on the longest way down. */
    default int depth() {
        return 0;
    }

    /** How many terms this is, with one that occurs twice counted twice. */
    default long size() {
        return 1;
    }

    default boolean isCallOf(String function) {
        return this instanceof Call call
                && call.form() == Form.SCALAR
                && call.function().equals(function);
    }

    default boolean isRepeatable() {
        return true;
    }

    /** This term and all that it evaluates, outermost first. */
    default Stream<Term> descendants() {
        List<Term> found = new ArrayList<>();
        Deque<Term> pending = new ArrayDeque<>(List.of(this));
        while (!pending.isEmpty()) {
            found.add(pending.pop());
            List<Term> operands = found.get(found.size() - 1).operands();
            for (int i = operands.size() - 1; i >= 0; i--) {
                pending.push(operands.get(i));
            }
        }
        return found.stream();
    }

    default Stream<Slot> slots() {
        return descendants().filter(Slot.class::isInstance).map(Slot.class::cast);
    }

    /** The conditions that this one is the AND of. */
    default List<Term> conjuncts() {
        return isCallOf("and")
                ? operands().stream()
                        .flatMap(operand -> operand.conjuncts().stream())
                        .toList()
                : List.of(this);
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
