package dev.hivetune.verify.data;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveValues;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.verify.program.Plan;
import dev.hivetune.verify.program.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One way that a condition can come out. It has been seen once {@code witness} yields a row on a database.
 *
 * @param subject the condition as the report names it
 * @param likeness equal for the goals of both scripts that stand for the same thing
 */
public record Goal(String subject, String likeness, BranchTarget target, Supplier<Step> witness) {
    private static final int LONGEST_SUBJECT = 200;

    /** {@code yields} is what a long CASE gives in that branch. */
    private record Branch(Term test, Optional<Term> yields) {}

    /** For each filter's conjunct, each join and each branch of a plan: the two or three goals that cover it. */
    static List<List<Goal>> of(Plan plan) {
        HiveFunctions functions = plan.typed().functions();
        UnaryOperator<Term> fails = condition -> functions.call("not", functions.call("istrue", condition));
        List<List<Goal>> goals = new ArrayList<>();
        for (Step step : Steps.all(plan.typed())) {
            if (step instanceof Step.Join join && !(join.condition() instanceof Term.Constant)) {
                goals.add(ofJoin(plan, join));
            } else if (step instanceof Step.Filter filter) {
                List<Term> conjuncts = filter.condition().conjuncts();
                for (Term conjunct : conjuncts.stream()
                        .filter(term -> !(term instanceof Term.Constant))
                        .toList()) {
                    // False while all the others hold, so that this one alone keeps the row out.
                    Supplier<Step> rejected = () -> new Step.Filter(
                            filter.input(),
                            functions.call(
                                    "and",
                                    Stream.concat(
                                                    Stream.of(Term.Constant.of(true)),
                                                    conjuncts.stream()
                                                            .map(term ->
                                                                    term.equals(conjunct) ? fails.apply(term) : term))
                                            .toList()));
                    goals.add(both(plan, "filter", new Branch(conjunct, Optional.empty()), () -> filter, rejected));
                }
            }
            if (Steps.inputs(step).size() == 1) {
                Step input = Steps.inputs(step).get(0);
                Steps.terms(step).stream()
                        .flatMap(Goal::branchesIn)
                        .distinct()
                        .forEach(branch -> goals.add(both(
                                plan,
                                "branch",
                                branch,
                                () -> new Step.Filter(input, branch.test()),
                                () -> new Step.Filter(input, fails.apply(branch.test())))));
            }
        }
        return goals;
    }

    /** Of the operands that are the conditions of an IF or a CASE, or the parts of a long OR. */
    static IntStream branchPositions(Term.Call call) {
        List<Term> operands = call.operands();
        IntStream positions = call.isCallOf("if") || call.isCallOf("when")
                ? IntStream.range(0, operands.size() / 2).map(i -> 2 * i)
                : IntStream.range(0, call.isCallOf("or") && LongLists.isLong(operands) ? operands.size() : 0);
        return positions.filter(i -> !(operands.get(i) instanceof Term.Constant));
    }

    private static Stream<Branch> branchesIn(Term term) {
        return term.descendants()
                .filter(Term.Call.class::isInstance)
                .map(Term.Call.class::cast)
                .flatMap(call -> branchPositions(call)
                        .mapToObj(i -> new Branch(
                                call.operands().get(i),
                                call.isCallOf("when") && LongLists.isLong(call.operands())
                                        ? Optional.of(call.operands().get(i + 1))
                                        : Optional.empty())));
    }

    private static List<Goal> both(Plan plan, String kind, Branch branch, Supplier<Step> holds, Supplier<Step> fails) {
        String text = kind + " " + describe(branch.test());
        String likeness = text
                + branch.yields().map(result -> " then " + describe(result)).orElse("");
        return List.of(
                new Goal(
                        shortened(text) + " was never true",
                        likeness,
                        new BranchTarget(plan, branch.test(), true),
                        holds),
                new Goal(
                        shortened(text) + " was never false",
                        likeness,
                        new BranchTarget(plan, branch.test(), false),
                        fails));
    }

    private static List<Goal> ofJoin(Plan plan, Step.Join join) {
        String text = "join on " + describe(join.condition());
        String subject = shortened(text);
        Term first = join.condition().conjuncts().get(0);
        BranchTarget miss = new BranchTarget(plan, first, false);
        return List.of(
                new Goal(
                        subject + " never matched",
                        text,
                        new BranchTarget(plan, first, true),
                        () -> new Step.Join(FromItem.Join.Kind.INNER, join.left(), join.right(), join.condition())),
                new Goal(
                        subject + " never left a left row unmatched",
                        text,
                        miss,
                        () -> new Step.Join(FromItem.Join.Kind.LEFT_ANTI, join.left(), join.right(), join.condition())),
                new Goal(
                        subject + " never left a right row unmatched",
                        text,
                        miss,
                        () -> new Step.Join(
                                FromItem.Join.Kind.LEFT_ANTI, join.right(), join.left(), join.condition())));
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_SUBJECT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_SUBJECT)) + "…";
    }

    private static String describe(Term term) {
        if (term instanceof Term.Constant constant) {
            String text = HiveValues.text(constant.type(), constant.value());
            return constant.type().isText() ? "'" + text + "'" : text;
        }
        if (!(term instanceof Term.Call call)) {
            return ((Term.Slot) term).name();
        }
        List<String> operands = call.operands().stream().map(Goal::describe).toList();
        if (call.form() == Term.Form.CAST) {
            return operands.get(0);
        }
        return operands.size() > 1 && call.function().matches("\\W+|and|or|r?like")
                ? "(" + String.join(" " + call.function() + " ", operands) + ")"
                : call.function() + "(" + String.join(", ", operands) + ")";
    }
}
