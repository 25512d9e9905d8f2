package dev.hivetune.hive;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** Runs one of Hive's aggregate functions over all the rows of a group, as one mapper and one reducer would. */
final class Aggregator {
    private final List<Term> parameters;
    private final GenericUDAFEvaluator mapper;
    private final GenericUDAFEvaluator reducer;
    private final ObjectInspector result;

    /** The parameters are those of {@link Term.Form#AGGREGATE}. */
    Aggregator(String name, List<Term> parameters) throws HiveException {
        List<ObjectInspector> inspectors =
                parameters.stream().map(Evaluator::inspector).toList();
        this.parameters = parameters;
        this.mapper = FunctionRegistry.getGenericUDAFEvaluator(name, inspectors, false, false);
        this.reducer = FunctionRegistry.getGenericUDAFEvaluator(name, inspectors, false, false);
        ObjectInspector partial =
                mapper.init(GenericUDAFEvaluator.Mode.PARTIAL1, inspectors.toArray(new ObjectInspector[0]));
        this.result = reducer.init(GenericUDAFEvaluator.Mode.FINAL, new ObjectInspector[] {partial});
    }

    ObjectInspector inspector() {
        return result;
    }

    /** Hive's evaluators still take the buffer type that it has deprecated. */
    @SuppressWarnings("deprecation")
    @Nullable
    Object over(@Nullable List<?> rows) throws HiveException {
        GenericUDAFEvaluator.AggregationBuffer buffer = mapper.getNewAggregationBuffer();
        @Nullable Object[] arguments = new Object[parameters.size()];
        for (int i = 0; i < arguments.length; i++) {
            if (parameters.get(i) instanceof Term.Constant constant) {
                arguments[i] = HiveValues.toHive(constant.type(), constant.value());
            }
        }
        for (Object row : rows == null ? List.of() : rows) {
            for (int i = 0; i < arguments.length; i++) {
                if (parameters.get(i) instanceof Term.Slot field) {
                    arguments[i] = ((List<?>) row).get(field.id());
                }
            }
            mapper.iterate(buffer, arguments);
        }
        GenericUDAFEvaluator.AggregationBuffer merged = reducer.getNewAggregationBuffer();
        reducer.merge(merged, mapper.terminatePartial(buffer));
        return reducer.terminate(merged);
    }
}
