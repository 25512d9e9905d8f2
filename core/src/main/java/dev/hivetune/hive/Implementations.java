package dev.hivetune.hive;

import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.SettableUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Makes a fresh instance of the class behind a function's name. */
record Implementations(Map<String, String> userClasses, ClassLoader loader, Optional<Runnable> stopIfCancelled) {
    /** Present for a built-in function that runs a regular expression, in a statement that can be cancelled. */
    Optional<RegexTrial> trial(String name) {
        return stopIfCancelled
                .filter(unused -> RegexTrial.concerns(name) && !userClasses.containsKey(name))
                .map(RegexTrial::new);
    }

    GenericUDF scalar(String name) throws HiveException, ReflectiveOperationException {
        String userClass = userClasses.get(name);
        if (userClass != null) {
            return usersOwn(name, userClass);
        }
        GenericUDF function = builtIn(name).getGenericUDF();
        if (function == null) {
            throw new HiveException("it is not a scalar function");
        }
        return function;
    }

    GenericUDF cast(HiveType target) throws HiveException {
        TypeInfo info = target.info();
        GenericUDF function =
                builtIn(target.toString().replaceFirst("\\(.*", "")).getGenericUDF();
        if (function instanceof SettableUDF parameterized) {
            parameterized.setTypeInfo(info);
        }
        return function;
    }

    GenericUDTF table(String name) throws HiveException {
        GenericUDTF function =
                userClasses.containsKey(name) ? null : builtIn(name).getGenericUDTF();
        if (function == null) {
            throw new HiveException("it is not a built-in table function");
        }
        return function;
    }

    /** Hive has deprecated {@link UDF}, and most users' functions still extend it. */
    @SuppressWarnings("deprecation")
    private GenericUDF usersOwn(String name, String className) throws HiveException, ReflectiveOperationException {
        Class<?> implementation = Class.forName(className, true, loader);
        if (GenericUDF.class.isAssignableFrom(implementation)) {
            return implementation
                    .asSubclass(GenericUDF.class)
                    .getDeclaredConstructor()
                    .newInstance();
        }
        if (UDF.class.isAssignableFrom(implementation)) {
            return new GenericUDFBridge(name, false, className);
        }
        throw new HiveException("only users' scalar functions are supported, and " + className + " is not one");
    }

    private static FunctionInfo builtIn(String name) throws HiveException {
        FunctionInfo info = FunctionRegistry.getFunctionInfo(name);
        if (info == null) {
            throw new HiveException("there is no such function");
        }
        return info;
    }
}
