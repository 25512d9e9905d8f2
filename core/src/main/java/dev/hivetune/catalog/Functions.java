package dev.hivetune.catalog;

import dev.hivetune.syntax.tree.Expression;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.pcollections.HashTreePSet;
import org.pcollections.PSet;

/** What sort of function a name is, without the second that loading Hive's registry takes. */
public record Functions(Set<String> userDefined, boolean ofSpark) {
    public static final Functions BUILT_IN = new Functions(Set.of());

    private static final Map<String, Kind> KINDS = load("functions.properties");

    /** Loaded only for a Spark script. */
    private static final class Spark {
        static final Map<String, Kind> KINDS = load("spark-functions.properties");
    }

    /** Beside Hive's built-in functions. */
    public Functions(Set<String> userDefined) {
        this(userDefined, false);
    }

    public enum Kind {
        /** Gives equal results for equal arguments. */
        SCALAR,
        /** A scalar function that may give another result each time, such as {@code rand}. */
        UNREPEATABLE,
        /** Window functions too. */
        AGGREGATE,
        TABLE,
        /** A user's own function, which may be any of the others. */
        UNKNOWN
    }

    /** Hive 4's built-in functions. A test compares the list with Hive's registry. */
    public static Map<String, Kind> builtIn() {
        return KINDS;
    }

    /** The same user's functions, beside the built-in ones of a target. */
    public Functions on(Target target) {
        return ofSpark == target.isSpark() ? this : new Functions(userDefined, target.isSpark());
    }

    /** The built-in functions of this session's engine. */
    public Map<String, Kind> ofEngine() {
        return ofSpark ? Spark.KINDS : KINDS;
    }

    /** Whether it is built in, but unknown to Hive. Of such a function only the kind is known. */
    public boolean isSparkOnly(Expression.Call call) {
        return ofSpark && kindOf(call) != Kind.UNKNOWN && !KINDS.containsKey(call.name());
    }

    public Kind kindOf(Expression.Call call) {
        if (userDefined.contains(call.name())) {
            return Kind.UNKNOWN;
        }
        if (call.name().equals("unix_timestamp") && call.arguments().isEmpty()) {
            return Kind.UNREPEATABLE;
        }
        return ofEngine().getOrDefault(call.name(), Kind.UNKNOWN);
    }

    /** Whether a call may give another result for the same arguments, as {@code rand()} or a user's function may. */
    public boolean mayBeNondeterministic(Expression.Call call) {
        Kind kind = kindOf(call);
        return kind == Kind.UNREPEATABLE || kind == Kind.UNKNOWN;
    }

    /** Whether a call aggregates the rows of a group, rather than those of a window. */
    public boolean isGroupAggregate(Expression expression) {
        return expression instanceof Expression.Call call && call.over().isEmpty() && kindOf(call) == Kind.AGGREGATE;
    }

    Functions with(String name) {
        return new Functions(persistent().plus(name), ofSpark);
    }

    Functions without(String name) {
        return new Functions(persistent().minus(name), ofSpark);
    }

    /** Each statement keeps the functions that it sees, so a new one must not copy them all. */
    private PSet<String> persistent() {
        return userDefined instanceof PSet<String> shared ? shared : HashTreePSet.from(userDefined);
    }

    private static Map<String, Kind> load(String name) {
        NameLists lists = new NameLists(name);
        Map<String, Kind> kinds = new HashMap<>();
        for (String kind : lists.keys()) {
            lists.get(kind).forEach(function -> kinds.put(function, Kind.valueOf(kind)));
        }
        return Map.copyOf(kinds);
    }
}
