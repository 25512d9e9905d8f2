package dev.hivetune.hive;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/**
 * Builds terms. Hive's class for a function checks the arguments and gives the result's type; a repeatable call on
 * constants is evaluated on the spot. Whatever Hive turns down ends in a {@link HiveFailure}.
 */
public final class HiveFunctions {
    /** A macro that calls another twice doubles an expression, as does a CASE or BETWEEN in the subject of another. */
    private static final int MOST_TERMS = 1_000_000;

    /** Making an evaluator costs far more than using one. Only the thread that builds terms uses these. */
    private final Map<Term, Evaluator> withoutConstants = new HashMap<>();

    private final Map<String, String> settings;
    private final Implementations implementations;

    /** Nothing of Hive's is loaded until a function is needed. */
    public HiveFunctions(Map<String, String> settings, Map<String, String> userClasses, ClassLoader loader) {
        this(settings, new Implementations(Map.copyOf(userClasses), loader, Optional.empty()));
    }

    private HiveFunctions(Map<String, String> settings, Implementations implementations) {
        this.settings = Map.copyOf(settings);
        this.implementations = implementations;
    }

    /** With regular expressions that end when {@code stopIfCancelled} throws. */
    public HiveFunctions cancellable(Runnable stopIfCancelled) {
        return new HiveFunctions(
                settings,
                new Implementations(
                        implementations.userClasses(), implementations.loader(), Optional.of(stopIfCancelled)));
    }

    public static HiveFunctions builtIn() {
        return new HiveFunctions(Map.of(), Map.of(), HiveFunctions.class.getClassLoader());
    }

    /** The names of Hive's functions and operators, in order. */
    public static List<String> names() {
        return FunctionRegistry.getFunctionNames().stream().sorted().toList();
    }

    /** What DESCRIBE FUNCTION says of a built-in function. Empty for any other, and for one without documentation. */
    public static Optional<String> description(String name, boolean extended) {
        try {
            // Hive would look for an unknown name in a metastore.
            return Optional.ofNullable(names().contains(name) ? FunctionRegistry.getFunctionInfo(name) : null)
                    .map(FunctionInfo::getFunctionClass)
                    .map(implementation -> implementation.getAnnotation(Description.class))
                    .map(text -> text.value() + (extended && !text.extended().isEmpty() ? "\n" + text.extended() : ""))
                    .map(text -> text.replace("_FUNC_", name));
        } catch (SemanticException e) {
            throw new HiveFailure(name, e);
        }
    }

    public Term call(String function, Term... arguments) {
        return call(function, List.of(arguments));
    }

    public Term call(String function, List<Term> arguments) {
        return typed(Term.Form.SCALAR, function, arguments, HiveType.VOID);
    }

    public Term cast(Term term, HiveType target) {
        if (term.type().equals(target)) {
            return term;
        }
        if (term.type().is(HiveType.Kind.VOID)) {
            return new Term.Constant(target, null);
        }
        if ((target.isComplex() || term.type().isComplex()) && !TypeRules.holds(target, term.type())) {
            throw new HiveFailure(term.type() + " cannot be converted to " + target);
        }
        return typed(Term.Form.CAST, "cast", List.of(term), target);
    }

    /** A struct's field, or that field of each struct in an array. */
    public Term field(Term base, String name) {
        boolean ofEach = base.type().is(HiveType.Kind.ARRAY);
        HiveType struct = ofEach ? base.type().parts().get(0) : base.type();
        int position = IntStream.range(0, struct.names().size())
                .filter(i -> struct.names().get(i).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new HiveFailure(base.type() + " has no field " + name));
        HiveType field = struct.parts().get(position);
        return typed(
                Term.Form.FIELD,
                "field",
                List.of(base, Term.Constant.of(position)),
                ofEach ? HiveType.array(field) : field);
    }

    /** The rows of a table function, as an array of structs. */
    public Term table(String function, List<Term> arguments) {
        return typed(Term.Form.TABLE, function, arguments, HiveType.VOID);
    }

    /** The arguments are those of {@link Term.Form#AGGREGATE}. */
    public Term aggregate(String function, Term rows, List<Term> parameters) {
        List<Term> arguments =
                Stream.concat(Stream.of(rows), parameters.stream()).toList();
        return typed(Term.Form.AGGREGATE, function, arguments, HiveType.VOID);
    }

    /** For a term whose slots are all among the inputs. */
    public Evaluator evaluator(Term term, List<Term.Slot> inputs) {
        try {
            HiveSession session = session();
            return session.attached(() -> new Evaluator(session, implementations, term, inputs));
        } catch (Exception | LinkageError e) {
            throw new HiveFailure(Evaluator.subject(term), e);
        }
    }

    /** A user's function may have a built-in one's name. */
    public boolean isUsersOwn(Term.Call call) {
        return call.form() == Term.Form.SCALAR && implementations.userClasses().containsKey(call.function());
    }

    /** Whether any setting's name starts so. */
    public boolean isAnySet(String prefix) {
        return settings.keySet().stream().anyMatch(key -> key.startsWith(prefix));
    }

    /** The zone in which instants are shown and read. */
    public ZoneId zone() {
        return session().zone();
    }

    private HiveSession session() {
        return HiveSession.of(settings, implementations.loader());
    }

    private Term typed(Term.Form form, String function, List<Term> arguments, HiveType declared) {
        Term.Call untyped = new Term.Call(form, function, arguments, declared, true);
        if (untyped.size() > MOST_TERMS) {
            throw new HiveFailure("with its macros and repeated operands spelt out, this expression has over "
                    + MOST_TERMS + " terms");
        }
        boolean alike = treatsConstantsAlike(untyped);
        Term shallow = untyped.map(
                operand -> operand instanceof Term.Constant && !alike ? operand : new Term.Slot(0, "", operand.type()));
        Evaluator evaluator = form == Term.Form.AGGREGATE
                        || shallow.operands().stream().anyMatch(Term.Constant.class::isInstance)
                ? evaluator(shallow, List.of())
                : withoutConstants.computeIfAbsent(
                        shallow, key -> evaluator(key, key.slots().limit(1).toList()));
        Term.Call call = new Term.Call(form, function, arguments, evaluator.type(), evaluator.isRepeatable());
        if (!call.isRepeatable() || !call.operands().stream().allMatch(Term.Constant.class::isInstance)) {
            return call;
        }
        try {
            return new Term.Constant(
                    call.type(),
                    evaluator.apply(Term.Constant.values(call.operands()).toArray()));
        } catch (HiveFailure failsIfReached) {
            // It may stand in a branch that no row takes.
            return call;
        }
    }

    /** True of what each cell of a long VALUES goes through. As text, a decimal loses its last zeros only if constant. */
    private boolean treatsConstantsAlike(Term.Call call) {
        if (call.form() == Term.Form.CAST) {
            return !(call.type().isText() && call.operands().get(0).type().is(HiveType.Kind.DECIMAL));
        }
        return call.isCallOf("negative")
                && !isUsersOwn(call)
                && call.size() == 2
                && call.operands().get(0).type().isNumeric();
    }
}
