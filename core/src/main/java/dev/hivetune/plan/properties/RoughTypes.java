package dev.hivetune.plan.properties;

import static java.util.stream.Collectors.toMap;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Infers a {@link RoughType} for a statement's expressions, from the DDL and from what computes them. */
public final class RoughTypes {
    private static final Set<String> FLOATING = names("""
            acos asin atan cbrt corr cos cosh covar_pop covar_samp cume_dist degrees double e exp float ln log log10 log2
            months_between percent_rank percentile percentile_approx percentile_cont percentile_disc pi pow power radians
            rand regr_avgx regr_avgy regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy sin sinh sqrt std stddev
            stddev_pop stddev_samp tan tanh var_pop var_samp variance
            """);

    private static final Set<String> TIMESTAMPS = names("""
            current_timestamp floor_day floor_hour floor_minute floor_month floor_quarter floor_second floor_week
            floor_year from_utc_timestamp timestamp to_utc_timestamp tumbling_window
            """);

    private static final Set<String> DATES = names("current_date date date_add date_sub to_date");

    private static final Set<String> TEXTS = names("""
            concat concat_ws format_number get_json_object lcase lower lpad ltrim regexp_extract regexp_replace replace rpad
            rtrim string substr substring trim ucase upper
            """);

    private static final Set<String> LIKE_ANY_ARGUMENT = names("coalesce greatest least nvl");

    private static final Set<String> LIKE_FIRST_ARGUMENT = names("""
            array_distinct array_except array_intersect array_remove array_slice array_union first_value lag last_value
            lead max min nullif sort_array sort_array_by
            """);

    /** Each gives a number of its first argument's kind, and takes a string for a double. */
    private static final Set<String> NUMERIC = names("abs bround negative positive round sum");

    /** Each gives a decimal for a decimal, and otherwise a double. */
    private static final Set<String> FRACTIONAL = names("avg sign");

    private static final Set<String> COLLECTING = names("array collect_list collect_set");

    private static final Set<String> TEXT_COLLECTIONS = names("sentences split str_to_map");

    private final BoundStatement statement;
    private final Map<Column, RoughType> known = new HashMap<>();
    private final Map<Column, Relation.Lateral> generators = new HashMap<>();

    RoughTypes(BoundStatement statement) {
        this.statement = statement;
        for (Relation relation : statement.relations()) {
            if (relation instanceof Relation.Lateral lateral) {
                lateral.generated().known().forEach(column -> generators.put(column, lateral));
            }
        }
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
            return RoughType.of(familyOf(literal));
        } else if (expression instanceof Expression.Cast cast) {
            return RoughType.parse(cast.type().text());
        } else if (expression instanceof Expression.Field field) {
            return of(field.base()).field(field.name().key());
        } else if (expression instanceof Expression.Case choice) {
            return either(Stream.concat(
                            choice.branches().stream().map(Expression.Case.When::result), choice.otherwise().stream())
                    .toList());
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

    /** Whether Hive compares the two as doubles, as it does a string and a number. */
    public boolean areComparedAsFloating(Expression one, Expression other) {
        List<RoughType> types = List.of(of(one), of(other));
        return types.stream().anyMatch(type -> type.holds(Family.FLOATING))
                || (types.stream().anyMatch(type -> type.is(Family.TEXT))
                        && types.stream().anyMatch(type -> type.is(Family.INTEGER) || type.is(Family.DECIMAL)));
    }

    private RoughType infer(Column column) {
        if (column.origin() instanceof Origin.Stored stored) {
            return stored.type().map(RoughType::parse).orElse(RoughType.UNKNOWN);
        } else if (column.origin() instanceof Origin.Computed computed) {
            return of(computed.expression());
        } else if (column.origin() instanceof Origin.Passed passed) {
            return passed.from().stream().map(this::of).reduce(RoughType::or).orElse(RoughType.UNKNOWN);
        }
        Relation.Lateral generator = generators.get(column);
        return generator == null ? RoughType.UNKNOWN : generatedBy(generator, column);
    }

    private RoughType generatedBy(Relation.Lateral lateral, Column column) {
        Expression.Call function = lateral.syntax().function();
        RoughType input = either(function.arguments());
        List<Column> columns = lateral.generated().known();
        boolean isLast = columns.indexOf(column) == columns.size() - 1;
        return switch (function.name()) {
            case "explode" -> isLast ? input.element() : input.key();
            case "posexplode" -> isLast ? input.element() : RoughType.of(Family.INTEGER);
            case "json_tuple", "parse_url_tuple" -> RoughType.of(Family.TEXT);
            default -> input.holds(Family.FLOATING) ? RoughType.of(Family.FLOATING) : RoughType.UNKNOWN;
        };
    }

    private static Family familyOf(Expression.Literal literal) {
        return switch (literal.kind()) {
            case NULL -> Family.NULL;
            case BOOLEAN -> Family.OTHER;
            case STRING -> Family.TEXT;
            case DATE -> Family.DATE;
            case TIMESTAMP, TIMESTAMPLOCALTZ -> Family.TIMESTAMP;
            case NUMBER ->
                literal.value().matches("(?i)\\d+[lsy]?")
                        ? Family.INTEGER
                        : literal.value().matches("(?i)[\\d.]+|.*bd") ? Family.DECIMAL : Family.FLOATING;
        };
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
        if (statement.functions().kindOf(call) == Functions.Kind.UNKNOWN) {
            return RoughType.UNKNOWN;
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
            case "mod", "pmod" -> arithmetic(arguments);
            case "struct" -> struct(arguments);
            case "named_struct" -> namedStruct(arguments);
            case "map" -> RoughType.mapOf(either(everyOther(arguments, 0)), either(everyOther(arguments, 1)));
            case "map_keys" -> RoughType.arrayOf(either(first).key());
            case "map_values" -> RoughType.arrayOf(either(first).element());
            case "array_max", "array_min" -> either(first).element();
            default -> RoughType.of(fixedFamilyOf(name));
        };
    }

    private static Family fixedFamilyOf(String function) {
        if (FLOATING.contains(function)) {
            return Family.FLOATING;
        } else if (TIMESTAMPS.contains(function)) {
            return Family.TIMESTAMP;
        }
        return DATES.contains(function) ? Family.DATE : TEXTS.contains(function) ? Family.TEXT : Family.OTHER;
    }

    private RoughType either(List<Expression> choices) {
        return choices.stream().map(this::of).reduce(RoughType::or).orElse(RoughType.UNKNOWN);
    }

    /** A string is taken for a double, and a date with an interval may give a timestamp. */
    private RoughType arithmetic(List<Expression> operands) {
        List<RoughType> types = operands.stream().map(this::of).toList();
        if (types.stream().anyMatch(type -> type.is(Family.TEXT))
                && operands.stream().noneMatch(Expression.Interval.class::isInstance)) {
            return RoughType.of(Family.FLOATING);
        }
        RoughType widest = types.stream().reduce(RoughType::or).orElse(RoughType.UNKNOWN);
        return widest.is(Family.DATE) || widest.is(Family.TEXT) ? RoughType.of(Family.TIMESTAMP) : widest;
    }

    /** A double, unless all operands are known to be exact and one is a decimal. */
    private RoughType fraction(List<Expression> operands) {
        return RoughType.of(either(operands).is(Family.DECIMAL) ? Family.DECIMAL : Family.FLOATING);
    }

    private RoughType struct(List<Expression> fields) {
        return new RoughType(
                Family.COMPLEX,
                IntStream.range(0, fields.size()).boxed().collect(toMap(i -> "col" + (i + 1), i -> of(fields.get(i)))));
    }

    private RoughType namedStruct(List<Expression> arguments) {
        Map<String, RoughType> fields = new HashMap<>();
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
            String name = arguments.get(i) instanceof Expression.Literal literal ? literal.value() : "";
            fields.merge(name.toLowerCase(Locale.ROOT), of(arguments.get(i + 1)), RoughType::or);
        }
        return new RoughType(Family.COMPLEX, fields);
    }

    private static List<Expression> everyOther(List<Expression> arguments, int first) {
        return IntStream.iterate(first, i -> i < arguments.size(), i -> i + 2)
                .mapToObj(arguments::get)
                .toList();
    }

    private static Set<String> names(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
