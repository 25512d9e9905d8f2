package dev.hivetune.hive.format;

import dev.hivetune.hive.HiveFailure;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** What Hive's functions say of themselves. */
public final class FunctionManual {
    private FunctionManual() {}

    /** Takes a while, so it pays to start early on another thread. */
    public static void load() {
        describe("abs", false);
    }

    public static List<String> describe(String name, boolean detailed) {
        FunctionInfo function;
        try {
            function =
                    FunctionRegistry.getFunctionNames().contains(name) ? FunctionRegistry.getFunctionInfo(name) : null;
        } catch (SemanticException e) {
            throw new HiveFailure(name, e);
        }
        if (function == null) {
            return List.of("Function '" + name + "' is not one of Hive's own.");
        }
        Class<?> implementation = function.getFunctionClass();
        Description description = implementation == null ? null : implementation.getAnnotation(Description.class);
        if (description == null) {
            return List.of("There is no documentation for function '" + name + "'");
        }
        String text = description.value() + (detailed ? "\n" + description.extended() : "");
        return text.replace("_FUNC_", name).lines().toList();
    }
}
