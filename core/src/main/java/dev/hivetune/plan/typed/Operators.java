package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveType.Kind;
import dev.hivetune.hive.Literals;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.TypeRules;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Hive's operators, and its rules for comparing values of different types. */
final class Operators {
    private final HiveFunctions functions;
    private final Conversions conversions;
    // A constant that was computed is compared as it is, so those that were written are told apart by identity.
    private final Set<Term> literals = Collections.newSetFromMap(new IdentityHashMap<>());

    Operators(Conversions conversions) {
        this.functions = conversions.functions();
        this.conversions = conversions;
    }

    Term literal(Expression.Literal literal) {
        String text = literal.value();
        return written(
                switch (literal.kind()) {
                    case NULL -> Term.Constant.NULL;
                    case BOOLEAN -> Term.Constant.of(Boolean.parseBoolean(text));
                    case NUMBER -> Literals.number(text);
                    case STRING -> Term.Constant.of(text);
                    case DATE, TIMESTAMP, TIMESTAMPLOCALTZ ->
                        moment(text, HiveType.of(Kind.valueOf(literal.kind().name())));
                });
    }

    private Term moment(String text, HiveType type) {
        Term value = conversions.cast(Term.Constant.of(text), type);
        if (value.equals(new Term.Constant(type, null))) {
            throw new HiveFailure("'" + text + "' is not a valid " + type);
        }
        return value;
    }

    /** Notes that a term was written as a literal. */
    Term written(Term term) {
        literals.add(term);
        return term;
    }

    Term operation(Operator operator, List<Term> operands) {
        Term first = operands.get(0);
        return switch (operator) {
            case OR -> conversions.any(operands);
            case AND -> conversions.all(operands);
            case NOT -> functions.call("not", conversions.truth(first));
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                compare(comparison(operator, false), first, operands.get(1));
            case NULL_SAFE_EQUAL -> compare("<=>", first, operands.get(1));
            case IS_NULL -> functions.call("isnull", operands);
            case IS_TRUE -> functions.call("istrue", conversions.truth(first));
            case IS_FALSE -> functions.call("isfalse", conversions.truth(first));
            case LIKE -> conversions.call("like", operands);
            case LIKE_ANY -> functions.call("likeany", operands);
            case LIKE_ALL -> functions.call("likeall", operands);
            case RLIKE -> functions.call("rlike", operands);
            case BETWEEN -> between(first, operands.get(1), operands.get(2));
            case IN -> membership().in(operands);
            case ADD -> conversions.call("+", operands);
            case SUBTRACT -> conversions.call("-", operands);
            case MULTIPLY -> conversions.call("*", operands);
            case DIVIDE -> conversions.call("/", operands);
            case MODULO -> conversions.call("%", operands);
            case INTEGER_DIVIDE -> functions.call("div", operands);
            case CONCATENATE -> conversions.call("concat", operands);
            case BIT_AND -> functions.call("&", operands);
            case BIT_OR -> functions.call("|", operands);
            case BIT_XOR -> functions.call("^", operands);
            case BIT_NOT -> functions.call("~", operands);
            case NEGATIVE ->
                literals.contains(first)
                        ? written(functions.call("negative", first))
                        : functions.call("negative", first);
            case POSITIVE -> first;
            case INDEX -> conversions.index(first, operands.get(1));
            case ROW -> functions.call("struct", operands);
        };
    }

    /** The name of a comparison, or of its opposite. */
    static String comparison(Operator operator, boolean opposite) {
        return switch (operator) {
            case EQUAL -> opposite ? "<>" : "=";
            case NOT_EQUAL -> opposite ? "=" : "<>";
            case LESS -> opposite ? ">=" : "<";
            case LESS_OR_EQUAL -> opposite ? ">" : "<=";
            case GREATER -> opposite ? "<=" : ">";
            case GREATER_OR_EQUAL -> opposite ? "<" : ">=";
            default -> throw new HiveFailure("this operator cannot compare with a subquery");
        };
    }

    static HiveType comparedAs(HiveType left, HiveType right) {
        return TypeRules.forComparison(left, right)
                .orElseThrow(() -> new HiveFailure(left + " cannot be compared with " + right));
    }

    Term compare(String comparison, Term left, Term right) {
        Term first = besides(right, left).orElse(left);
        Term second = besides(left, right).orElse(right);
        Optional<HiveType> common = TypeRules.forComparison(first.type(), second.type());
        return common.isEmpty()
                ? functions.call(comparison, first, second)
                : functions.call(comparison, widened(first, common.get()), widened(second, common.get()));
    }

    /** {@code CASE subject WHEN candidate}. A constant takes the subject's type, even where that cuts a fraction off. */
    Term matches(Term subject, Term candidate) {
        boolean adapts = candidate instanceof Term.Constant
                && !(subject instanceof Term.Constant)
                && !subject.type().isComplex()
                && subject.type().kind() != candidate.type().kind()
                && !(subject.type().isText() && candidate.type().isText());
        return compare("=", subject, adapts ? functions.cast(candidate, subject.type()) : candidate);
    }

    private Term between(Term subject, Term low, Term high) {
        HiveType common = comparedAs(subject.type(), comparedAs(low.type(), high.type()));
        Term value = widened(subject, common);
        if (!subject.isRepeatable()) {
            return functions.call(
                    "between", Term.Constant.of(false), value, widened(low, common), widened(high, common));
        }
        return conversions.all(List.of(
                functions.call(">=", value, widened(low, common)), functions.call("<=", value, widened(high, common))));
    }

    InLists membership() {
        return new InLists(this, conversions);
    }

    /** Comparing needs no cast between two sizes of one kind. */
    Term widened(Term term, HiveType common) {
        return term.type().kind() == common.kind() ? term : conversions.converted(term, common);
    }

    Optional<Term> besides(Term column, Term other) {
        return literals.contains(other) ? ColumnConstants.besides(column, other) : Optional.of(other);
    }
}
