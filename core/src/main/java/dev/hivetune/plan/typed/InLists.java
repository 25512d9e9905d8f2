package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** IN with a list, of values or of rows. */
record InLists(Operators operators, Conversions conversions) {
    private static final int MOST_ROWS_TO_COMPARE = 64;

    /** As a condition of its own. Among several constants Hive looks a row up as one value, so a NULL field finds nothing. */
    Term in(List<Term> operands) {
        Term subject = operands.get(0);
        List<Term> candidates = operands.subList(1, operands.size());
        if (!subject.isCallOf("struct")
                || candidates.size() == 1
                || !candidates.stream().allMatch(Term.Constant.class::isInstance)) {
            return anyEqual(operands);
        }
        Optional<Term> lookUp =
                candidates.size() > MOST_ROWS_TO_COMPARE ? lookUp(subject, candidates) : Optional.empty();
        return functions().call("istrue", lookUp.orElseGet(() -> anyEqual(operands)));
    }

    Term notIn(List<Term> operands) {
        return functions().call("not", anyEqual(operands));
    }

    /** Hive compares each type of candidate on its own terms, and drops those that the column cannot hold. */
    private Term anyEqual(List<Term> operands) {
        Term subject = operands.get(0);
        List<Term> candidates = operands.subList(1, operands.size());
        if (subject.isCallOf("struct")) {
            return conversions.any(
                    candidates.stream().map(row -> sameRow(subject, row)).toList());
        }
        if (subject.type().isComplex()) {
            return functions().call("in", operands);
        }
        Map<Term, List<Term>> bySubject = new LinkedHashMap<>();
        for (Term written : candidates) {
            operators.besides(subject, written).ifPresent(candidate -> {
                HiveType common = Operators.comparedAs(subject.type(), candidate.type());
                bySubject
                        .computeIfAbsent(operators.widened(subject, common), key -> new ArrayList<>(List.of(key)))
                        .add(operators.widened(candidate, common));
            });
        }
        return conversions.any(bySubject.values().stream()
                .map(list -> functions().call("in", list))
                .toList());
    }

    /** One search in a hash set. Empty unless every field is a string or an integer of just the subject's type. */
    private Optional<Term> lookUp(Term subject, List<Term> rows) {
        List<Term> arguments = new ArrayList<>(List.of(subject));
        for (Term row : rows) {
            requireSameSize(subject, row);
            List<Term> fields = IntStream.range(0, subject.operands().size())
                    .mapToObj(i -> ColumnConstants.besides(field(subject, i), field(row, i))
                            .orElse(Term.Constant.NULL))
                    .toList();
            if (!fields.stream().allMatch(InLists::hasOneSpelling)
                    || !fields.stream()
                            .map(Term::type)
                            .toList()
                            .equals(subject.type().parts())) {
                return Optional.empty();
            }
            arguments.add(new Term.Constant(subject.type(), Term.Constant.values(fields)));
        }
        return Optional.of(functions().call("in", arguments));
    }

    private static boolean hasOneSpelling(Term field) {
        return field instanceof Term.Constant constant
                && constant.value() != null
                && (field.type().isIntegral() || field.type().is(HiveType.Kind.STRING));
    }

    private Term sameRow(Term left, Term right) {
        requireSameSize(left, right);
        return conversions.all(IntStream.range(0, left.type().parts().size())
                .mapToObj(i -> operators.compare("=", field(left, i), operators.written(field(right, i))))
                .toList());
    }

    private static void requireSameSize(Term left, Term right) {
        if (!right.type().is(HiveType.Kind.STRUCT)
                || right.type().parts().size() != left.type().parts().size()) {
            throw new HiveFailure(left.type() + " cannot be compared with " + right.type());
        }
    }

    private Term field(Term struct, int position) {
        if (struct instanceof Term.Constant constant && constant.value() instanceof List<?> fields) {
            return new Term.Constant(struct.type().parts().get(position), fields.get(position));
        }
        return struct.isCallOf("struct")
                ? struct.operands().get(position)
                : functions().field(struct, struct.type().names().get(position));
    }

    private HiveFunctions functions() {
        return conversions.functions();
    }
}
