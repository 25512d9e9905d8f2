package dev.hivetune.hive;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Computes a term with Hive's own classes, one row at a time. Those keep state, so one thread may use it at a time. */
public final class Evaluator {
    private interface Computation {
        @Nullable
        Object compute() throws HiveException;
    }

    /** A value that is computed when a function first asks for it, and then kept for the rest of the row. */
    private final class Node implements GenericUDF.DeferredObject {
        final ObjectInspector inspector;
        private final Computation computation;
        private long computedFor = -1;
        private @Nullable Object value;

        Node(ObjectInspector inspector, Computation computation) {
            this.inspector = inspector;
            this.computation = computation;
        }

        @Override
        public void prepare(int version) {}

        @Override
        public @Nullable Object get() throws HiveException {
            if (computedFor != rowNumber) {
                value = computation.compute();
                computedFor = rowNumber;
            }
            return value;
        }

        /** Empty for NULL, and for a collection. */
        String text() throws HiveException {
            return get() != null && inspector instanceof PrimitiveObjectInspector primitive
                    ? PrimitiveObjectInspectorUtils.getString(get(), primitive)
                    : "";
        }
    }

    private final HiveSession session;
    private final Implementations implementations;
    private final Map<Term.Slot, Integer> inputs = new HashMap<>();
    private final String subject;
    private final Node root;
    private final HiveType type;
    private boolean repeatable = true;
    private boolean readsSession;
    private @Nullable Object[] row = new Object[0];
    private long rowNumber;

    Evaluator(HiveSession session, Implementations implementations, Term term, List<Term.Slot> inputs)
            throws HiveException, ReflectiveOperationException {
        this.session = session;
        this.implementations = implementations;
        IntStream.range(0, inputs.size()).forEach(position -> this.inputs.putIfAbsent(inputs.get(position), position));
        this.subject = subject(term);
        this.root = node(term);
        this.type = term.type().is(HiveType.Kind.VOID) ? typeOf(root.inspector) : term.type();
    }

    /** From the inputs' plain values to the term's. */
    public @Nullable Object apply(@Nullable Object[] values) {
        row = values;
        rowNumber++;
        try {
            return HiveValues.fromHive(type, root.inspector, readsSession ? session.attached(root::get) : root.get());
        } catch (Exception | LinkageError e) {
            throw new HiveFailure(subject + " failed", e);
        }
    }

    /** The term's own, or for a term without one the type that Hive gives it. */
    HiveType type() {
        return type;
    }

    boolean isRepeatable() {
        return repeatable;
    }

    static String subject(Term term) {
        if (term instanceof Term.Call call) {
            return call.form() == Term.Form.CAST ? "CAST to " + call.type() : call.function();
        }
        return "an expression";
    }

    static HiveType typeOf(ObjectInspector inspector) {
        return HiveType.of(TypeInfoUtils.getTypeInfoFromObjectInspector(inspector));
    }

    /** Many functions insist on knowing that an argument is constant. */
    static ObjectInspector inspector(Term term) {
        ObjectInspector inspector = HiveValues.inspector(term.type());
        return term instanceof Term.Constant constant && ObjectInspectorUtils.supportsConstantObjectInspector(inspector)
                ? ObjectInspectorUtils.getConstantObjectInspector(
                        inspector, HiveValues.toHive(constant.type(), constant.value()))
                : inspector;
    }

    private Node node(Term term) throws HiveException, ReflectiveOperationException {
        if (term instanceof Term.Constant constant) {
            // Some functions change their argument in place, so a collection is made anew for each row.
            Object once = HiveValues.toHive(constant.type(), constant.value());
            return new Node(
                    inspector(term),
                    () -> constant.type().isComplex() ? HiveValues.toHive(constant.type(), constant.value()) : once);
        }
        if (term instanceof Term.Slot slot) {
            int position = inputs.getOrDefault(slot, -1);
            return new Node(inspector(term), () -> HiveValues.toHive(slot.type(), row[position]));
        }
        Term.Call call = (Term.Call) term;
        // Other functions read their settings once, when they are initialized.
        readsSession |= implementations.userClasses().containsKey(call.function())
                || (call.form() == Term.Form.CAST
                        && call.arguments().get(0).type().is(HiveType.Kind.TIMESTAMP)
                        && call.type().isNumeric());
        List<Node> operands = new ArrayList<>();
        for (Term operand : call.operands()) {
            operands.add(node(operand));
        }
        return switch (call.form()) {
            case SCALAR -> afterTrial(call, operands, scalar(implementations.scalar(call.function()), operands));
            case CAST ->
                call.type().isComplex()
                        ? plain(call, operands.get(0), value -> value)
                        : scalar(implementations.cast(call.type()), operands);
            case FIELD -> plain(call, operands.get(0), value -> field(call, value));
            case TABLE -> afterTrial(call, operands, table(implementations.table(call.function()), operands));
            case AGGREGATE -> aggregate(call, operands.get(0));
        };
    }

    private Node afterTrial(Term.Call call, List<Node> operands, Node result) {
        return implementations
                .trial(call.function())
                .map(trial -> new Node(result.inspector, () -> {
                    List<String> arguments = new ArrayList<>();
                    for (Node operand : operands) {
                        arguments.add(operand.text());
                    }
                    trial.ofCall(call.function(), arguments);
                    return result.get();
                }))
                .orElse(result);
    }

    private Node scalar(GenericUDF function, List<Node> operands) throws HiveException {
        ObjectInspector result = function.initialize(inspectors(operands));
        repeatable &= FunctionRegistry.isConsistentWithinQuery(function);
        GenericUDF.DeferredObject[] arguments = operands.toArray(new GenericUDF.DeferredObject[0]);
        return new Node(result, () -> function.evaluate(arguments));
    }

    private Node table(GenericUDTF function, List<Node> operands) throws HiveException {
        StructObjectInspector columns = function.initialize(ObjectInspectorFactory.getStandardStructObjectInspector(
                IntStream.range(0, operands.size()).mapToObj(i -> "_col" + i).toList(), List.of(inspectors(operands))));
        HiveType rowType = typeOf(columns);
        List<@Nullable Object> rows = new ArrayList<>();
        // The function reuses its row, so each one is copied.
        function.setCollector(
                next -> rows.add(HiveValues.toHive(rowType, HiveValues.fromHive(rowType, columns, next))));
        return new Node(HiveValues.inspector(HiveType.array(rowType)), () -> {
            @Nullable Object[] arguments = new Object[operands.size()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = operands.get(i).get();
            }
            rows.clear();
            function.process(arguments);
            return rows;
        });
    }

    private Node aggregate(Term.Call call, Node rows) throws HiveException {
        Aggregator aggregator = new Aggregator(
                call.function(), call.arguments().subList(1, call.arguments().size()));
        return new Node(aggregator.inspector(), () -> aggregator.over((List<?>) rows.get()));
    }

    /** For what Hive does without a function. */
    private Node plain(Term.Call call, Node operand, Function<Object, @Nullable Object> operation) {
        HiveType from = call.arguments().get(0).type();
        return new Node(inspector(call), () -> {
            Object value = HiveValues.fromHive(from, operand.inspector, operand.get());
            return value == null ? null : HiveValues.toHive(call.type(), operation.apply(value));
        });
    }

    private static @Nullable Object field(Term.Call call, Object value) {
        int position =
                (Integer) requireNonNull(((Term.Constant) call.arguments().get(1)).value());
        if (call.arguments().get(0).type().is(HiveType.Kind.STRUCT)) {
            return ((List<?>) value).get(position);
        }
        List<@Nullable Object> fields = new ArrayList<>();
        ((List<?>) value).forEach(struct -> fields.add(struct == null ? null : ((List<?>) struct).get(position)));
        return fields;
    }

    private static ObjectInspector[] inspectors(List<Node> nodes) {
        return nodes.stream().map(node -> node.inspector).toArray(ObjectInspector[]::new);
    }
}
