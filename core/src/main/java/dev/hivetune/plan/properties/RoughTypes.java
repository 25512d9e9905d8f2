package dev.hivetune.plan.properties;

import static java.util.stream.Collectors.toMap;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Table;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Infers a {@link RoughType} for a statement's expressions, from the DDL and from what computes them. */
public final class RoughTypes {
    private static final Set<String> LIKE_ANY_ARGUMENT = Set.of("coalesce", "greatest", "least", "nvl");

    private static final Set<String> LIKE_FIRST_ARGUMENT = Set.of(
            "array_distinct",
            "array_except",
            "array_intersect",
            "array_remove",
            "array_slice",
            "array_union",
            "first_value",
            "lag",
            "last_value",
            "lead",
            "max",
            "min",
            "nullif",
            "sort_array",
            "sort_array_by");

    /** Each gives a number of its first argument's kind, and takes a string for a double. */
    private static final Set<String> NUMERIC = Set.of("abs", "bround", "negative", "positive", "round");

    /** Each gives a decimal for a decimal, and otherwise a double. */
    private static final Set<String> FRACTIONAL = Set.of("avg", "sign");

    private static final Set<String> COLLECTING = Set.of("array", "collect_list", "collect_set");

    private static final Set<String> TEXT_COLLECTIONS = Set.of("sentences", "split", "str_to_map");

    private final BoundStatement statement;
    private final Map<Column, RoughType> known = new HashMap<>();
    /** The columns whose origin does not tell their type: those of table functions, and of tables that a query made. */
    private final Map<Column, Supplier<RoughType>> others = new HashMap<>();

    public RoughTypes(BoundStatement statement) {
        this.statement = statement;
        for (Relation relation : statement.relations()) {
            if (relation instanceof Relation.Lateral lateral) {
                addGenerated(lateral.syntax().function(), lateral.generated().known());
            } else if (relation instanceof Relation.Block block
                    && block.syntax().items().size() == 1
                    && block.syntax().items().get(0).expression() instanceof Expression.Call call
                    && statement.functions().kindOf(call) == Functions.Kind.TABLE) {
                addGenerated(call, block.columns().known());
            } else if (relation instanceof Relation.Scan scan) {
                List<Table.Attribute> attributes = scan.table().columns();
                for (int i = 0; i < attributes.size(); i++) {
                    Column column = scan.columns().known().get(i);
                    attributes.get(i).roughType().ifPresent(type -> others.put(column, () -> RoughType.parse(type)));
                }
            }
        }
    }

    private void addGenerated(Expression.Call function, List<Column> columns) {
        columns.forEach(column ->
                others.put(column, () -> generatedBy(function, column == columns.get(columns.size() - 1))));
    }

    public RoughType of(Column column) {
        RoughType type = known.get(column);
        if (type == null) {
            type = infer(column);
            known.put(column, type);
        }
        return type;
    }

    public RoughType of(Expression written) {
        Expression expression = written.withoutParentheses();
        Optional<Column> column = statement.bindings().column(expression);
        if (column.isPresent()) {
            return of(column.get());
        } else if (expression instanceof Expression.Literal literal) {
            return of(literal);
        } else if (expression instanceof Expression.Cast cast) {
            return RoughType.parse(cast.type().text());
        } else if (expression instanceof Expression.Field field) {
            return of(field.base()).field(field.name().key());
        } else if (expression instanceof Expression.Case choice) {
            return either(Branches.of(choice));
        } else if (expression instanceof Expression.Operation operation) {
            return of(operation);
        } else if (expression instanceof Expression.Call call) {
            return of(call);
        } else if (expression instanceof Expression.ScalarSubquery subquery) {
            return statement.bindings().subquery(subquery).stream()
                    .flatMap(query -> query.columns().known().stream())
                    .findFirst()
                    .map(this::of)
                    .orElse(RoughType.UNKNOWN);
        }
        return expression instanceof Expression.Placeholder ? RoughType.UNKNOWN : RoughType.of(Family.OTHER);
    }

    private RoughType infer(Column column) {
        Supplier<RoughType> other = others.get(column);
        if (other != null) {
            return other.get();
        } else if (column.origin() instanceof Origin.Stored stored) {
            return stored.type().map(RoughType::parse).orElse(RoughType.UNKNOWN);
        } else if (column.origin() instanceof Origin.Computed computed) {
            return of(computed.expression());
        } else if (column.origin() instanceof Origin.Passed passed) {
            return passed.from().stream().map(this::of).reduce(RoughType::or).orElse(RoughType.UNKNOWN);
        }
        return RoughType.UNKNOWN;
    }

    /** A function of unknown type is assumed to return a float, timestamp or date if it is given one. That is the cautious guess. */
    private RoughType madeFrom(List<Expression> arguments) {
        return Stream.of(Family.FLOATING, Family.TIMESTAMP, Family.DATE)
                .filter(family ->
                        arguments.stream().anyMatch(argument -> of(argument).holds(family)))
                .findFirst()
                .map(RoughType::of)
                .orElse(RoughType.UNKNOWN);
    }

    private RoughType generatedBy(Expression.Call function, boolean isLast) {
        RoughType input = either(function.arguments());
        return switch (function.name()) {
            case "explode" -> isLast ? input.element() : input.key();
            case "posexplode" -> isLast ? input.element() : RoughType.of(Family.INTEGER);
            case "json_tuple", "parse_url_tuple" -> RoughType.of(Family.TEXT);
            default -> madeFrom(function.arguments());
        };
    }

    private static RoughType of(Expression.Literal literal) {
        return switch (literal.kind()) {
            case NULL -> RoughType.of(Family.NULL);
            case BOOLEAN -> RoughType.of(Family.OTHER);
            case STRING -> RoughType.of(Family.TEXT);
            case DATE -> RoughType.of(Family.DATE);
            case TIMESTAMP, TIMESTAMPLOCALTZ -> RoughType.of(Family.TIMESTAMP);
            case NUMBER -> ofNumber(literal.value());
        };
    }

    private static RoughType ofNumber(String text) {
        if (text.matches("(?i)\\d+[lsy]?")) {
            return text.matches("\\d{1,9}") ? RoughType.INT : RoughType.of(Family.INTEGER);
        }
        return text.matches("(?i)[\\d.]+|.*bd") ? RoughType.of(Family.DECIMAL) : RoughType.DOUBLE;
    }

    private RoughType of(Expression.Operation operation) {
        List<Expression> operands = operation.operands();
        return switch (operation.operator()) {
            case ADD, SUBTRACT, MULTIPLY, MODULO, NEGATIVE, POSITIVE -> arithmetic(operands);
            case DIVIDE -> fraction(operands);
            case INTEGER_DIVIDE, BIT_AND, BIT_OR, BIT_XOR, BIT_NOT -> RoughType.of(Family.INTEGER);
            case CONCATENATE -> RoughType.of(Family.TEXT);
            case INDEX -> of(operands.get(0)).element();
            case ROW -> struct(operands);
            default -> RoughType.of(Family.OTHER);
        };
    }

    private RoughType of(Expression.Call call) {
        String name = call.name();
        List<Expression> arguments = call.arguments();
        List<Expression> first = arguments.stream().limit(1).toList();
        if (statement.functions().kindOf(call) == Functions.Kind.UNKNOWN
                || statement.functions().isSparkOnly(call)) {
            return madeFrom(arguments);
        } else if (statement.functions().kindOf(call) == Functions.Kind.TABLE) {
            return generatedBy(call, true);
        } else if (LIKE_ANY_ARGUMENT.contains(name) || LIKE_FIRST_ARGUMENT.contains(name)) {
            return either(LIKE_ANY_ARGUMENT.contains(name) ? arguments : first);
        } else if (NUMERIC.contains(name)) {
            return arithmetic(first);
        } else if (FRACTIONAL.contains(name)) {
            return fraction(first);
        } else if (COLLECTING.contains(name)) {
            return RoughType.arrayOf(either(arguments));
        } else if (TEXT_COLLECTIONS.contains(name)) {
            return RoughType.arrayOf(RoughType.of(Family.TEXT));
        }
        return switch (name) {
            case "if" -> either(arguments.stream().skip(1).toList());
            case "float" -> RoughType.parse(name);
            case "mod", "pmod" -> arithmetic(arguments);
            case "struct" -> struct(arguments);
            case "named_struct" -> namedStruct(arguments);
            case "map" -> RoughType.mapOf(either(everyOther(arguments, 0)), either(everyOther(arguments, 1)));
            case "map_keys" -> RoughType.arrayOf(either(first).key());
            case "map_values" -> RoughType.arrayOf(either(first).element());
            case "array_max", "array_min" -> either(first).element();
            case "sum" -> widest(arithmetic(first));
            case "ceil", "ceiling", "floor" -> either(first).is(Family.DECIMAL) ? either(first) : RoughType.BIGINT;
            default -> FixedResultTypes.of(name);
        };
    }

    private static RoughType widest(RoughType number) {
        return number.is(Family.INTEGER) ? RoughType.BIGINT : number.is(Family.FLOATING) ? RoughType.DOUBLE : number;
    }

    private RoughType either(List<Expression> choices) {
        return choices.stream().map(this::of).reduce(RoughType::or).orElse(RoughType.UNKNOWN);
    }

    /** A string is taken for a double, and a date with an interval may give a timestamp. */
    private RoughType arithmetic(List<Expression> operands) {
        List<RoughType> types = operands.stream().map(this::of).toList();
        boolean hasTime = types.stream().anyMatch(type -> type.is(Family.DATE) || type.is(Family.TIMESTAMP));
        if (types.stream().anyMatch(type -> type.is(Family.TEXT) || type.is(Family.OTHER))
                && !hasTime
                && operands.stream().noneMatch(Expression.Interval.class::isInstance)) {
            return RoughType.DOUBLE;
        }
        RoughType widest = types.stream().reduce(RoughType::or).orElse(RoughType.UNKNOWN);
        return widest.is(Family.DATE) || widest.is(Family.TEXT) ? RoughType.of(Family.TIMESTAMP) : widest;
    }

    /** A double, unless all operands are known to be exact and one is a decimal. */
    private RoughType fraction(List<Expression> operands) {
        return either(operands).is(Family.DECIMAL) ? RoughType.of(Family.DECIMAL) : RoughType.DOUBLE;
    }

    private RoughType struct(List<Expression> fields) {
        return RoughType.complex(
                IntStream.range(0, fields.size()).boxed().collect(toMap(i -> "col" + (i + 1), i -> of(fields.get(i)))));
    }

    private RoughType namedStruct(List<Expression> arguments) {
        Map<String, RoughType> fields = new HashMap<>();
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
            String name = arguments.get(i) instanceof Expression.Literal literal ? literal.value() : "";
            fields.merge(name.toLowerCase(Locale.ROOT), of(arguments.get(i + 1)), RoughType::or);
        }
        return RoughType.complex(fields);
    }

    private static List<Expression> everyOther(List<Expression> arguments, int first) {
        return IntStream.iterate(first, i -> i < arguments.size(), i -> i + 2)
                .mapToObj(arguments::get)
                .toList();
    }
}
