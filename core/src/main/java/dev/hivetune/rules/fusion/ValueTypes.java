package dev.hivetune.rules.fusion;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.PartitionFilters;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether two values surely have the same type, also where that type is unknown. */
record ValueTypes(ScriptStatement statement) {
    private static final String STRING = "string";

    /** Whether comparing a value with a key converts the key in no way that makes two keys equal. */
    boolean matchOneToOne(Expression value, Expression key) {
        Optional<String> one = of(value);
        Optional<String> other = of(key);
        return (one.isPresent() && one.equals(other))
                || (isInteger(value) && isInteger(key))
                || Stream.of(one, other)
                        .allMatch(type -> type.filter(name -> name.matches("string|varchar.*"))
                                .isPresent());
    }

    boolean isInteger(Expression value) {
        return of(value).filter(name -> name.matches("(tiny|small|big)?int")).isPresent();
    }

    /** A type's name, or a text that is equal for values of one unknown type. */
    Optional<String> of(Expression written) {
        Bindings bindings = statement.bindings();
        Lineage lineage = new Lineage(bindings);
        Expression expression = lineage.definition(written);
        Optional<String> declared = new DeclaredTypes(bindings).of(written);
        if (declared.isPresent()) {
            return declared;
        } else if (expression instanceof Expression.Literal literal
                && literal.kind() == Expression.Literal.Kind.STRING) {
            return Optional.of(STRING);
        } else if (expression instanceof Expression.Call call && (isAlwaysString(call) || isStringOfStrings(call))) {
            return Optional.of(STRING);
        }
        RoughType rough = statement.properties().types().of(expression);
        boolean isSure = expression instanceof Expression.Literal
                || (expression instanceof Expression.Call call && call.name().equals("count"))
                || lineage.ingredients(expression).stream().noneMatch(PartitionFilters::isUndeclared);
        return rough.number()
                .filter(any -> isSure && rough.is(Family.INTEGER))
                .or(() -> lineage.root(expression)
                        .flatMap(root -> root.origin() instanceof Origin.Stored stored
                                ? Optional.of("of " + stored.table() + "." + root.name())
                                : Optional.empty()));
    }

    private boolean isStringOfStrings(Expression.Call call) {
        return Set.of("concat", "lower", "upper", "trim").contains(call.name())
                && statement.functions().kindOf(call) == Functions.Kind.SCALAR
                && call.arguments().stream().allMatch(argument -> of(argument).equals(Optional.of(STRING)));
    }

    /** The others keep a CHAR or a VARCHAR. */
    private boolean isAlwaysString(Expression.Call call) {
        return Set.of(
                                "concat_ws",
                                "date_format",
                                "from_unixtime",
                                "get_json_object",
                                "regexp_extract",
                                "regexp_replace")
                        .contains(call.name())
                && statement.functions().kindOf(call) == Functions.Kind.SCALAR;
    }
}
