package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Functions;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.junit.jupiter.api.Test;

/** Holds the list of functions that {@code check} reads to Hive's registry. */
class FunctionListTest {
    @Test
    void listsEveryBuiltInFunctionWithItsKind() throws SemanticException {
        Map<String, Functions.Kind> expected = new HashMap<>();
        for (String name : FunctionRegistry.getFunctionNames()) {
            FunctionInfo function = FunctionRegistry.getFunctionInfo(name);
            if (name.matches("\\w+") && function.isBuiltIn() && !function.isTableFunction()) {
                expected.put(name, kindOf(name, function));
            }
        }
        assertThat(Functions.builtIn()).containsExactlyInAnyOrderEntriesOf(expected);
    }

    private static Functions.Kind kindOf(String name, FunctionInfo function) {
        if (function.isGenericUDAF() || name.equals("lead") || name.equals("lag")) {
            return Functions.Kind.AGGREGATE;
        }
        if (function.isGenericUDTF()) {
            return Functions.Kind.TABLE;
        }
        boolean isFixedForAQuery = name.startsWith("current_") || name.equals("logged_in_user");
        // Hive takes reflect2 for deterministic, but it calls any method.
        boolean repeats = FunctionRegistry.isDeterministic(function.getGenericUDF()) && !name.equals("reflect2");
        return repeats || isFixedForAQuery ? Functions.Kind.SCALAR : Functions.Kind.UNREPEATABLE;
    }
}
