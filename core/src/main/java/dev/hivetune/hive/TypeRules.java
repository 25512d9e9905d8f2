package dev.hivetune.hive;

import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** The type that Hive converts two values to, where they meet. Empty if there is none. */
public final class TypeRules {
    private TypeRules() {}

    public static Optional<HiveType> forComparison(HiveType left, HiveType right) {
        return common(left, right, FunctionRegistry::getCommonClassForComparison);
    }

    public static Optional<HiveType> forUnion(HiveType left, HiveType right) {
        return common(left, right, FunctionRegistry::getCommonClassForUnionAll);
    }

    /** As for the branches of a CASE, or the rows of VALUES. */
    public static Optional<HiveType> forAlternatives(HiveType left, HiveType right) {
        return common(left, right, FunctionRegistry::getCommonClass);
    }

    public static boolean convertsImplicitly(HiveType from, HiveType to) {
        return TypeInfoUtils.implicitConvertible(from.info(), to.info());
    }

    /** Whether each value of one type is, as it stands, a value of the other: only names and untyped NULLs differ. */
    static boolean holds(HiveType target, HiveType source) {
        if (!target.isComplex() || target.kind() != source.kind()) {
            return target.equals(source) || source.is(HiveType.Kind.VOID);
        }
        return target.parts().size() == source.parts().size()
                && IntStream.range(0, target.parts().size())
                        .allMatch(
                                i -> holds(target.parts().get(i), source.parts().get(i)));
    }

    private static Optional<HiveType> common(HiveType left, HiveType right, BinaryOperator<TypeInfo> rule) {
        if (left.equals(right) || right.is(HiveType.Kind.VOID)) {
            return Optional.of(left);
        }
        if (left.is(HiveType.Kind.VOID)) {
            return Optional.of(right);
        }
        return Optional.ofNullable(rule.apply(left.info(), right.info())).map(HiveType::of);
    }
}
