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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One way that a condition can come out. It has been seen once {@code witness} yields a row on a database.
 *
 * @param subject the condition as the report names it
 */
public record Goal(String subject, Wish wish, Supplier<Step> witness) {

    /** For each filter's conjunct, each join and each branch of a plan: the two or three goals that cover it. */
    static List<List<Goal>> of(Plan plan) {
        HiveFunctions functions = plan.typed().functions();
        UnaryOperator<Term> fails = condition -> functions.call("not", functions.call("istrue", condition));
        List<List<Goal>> goals = new ArrayList<>();
        for (Step step : Steps.all(plan.typed())) {
            if (step instanceof Step.Join join && !(join.condition() instanceof Term.Constant)) {
                goals.add(ofJoin(plan, join));
            } else if (step instanceof Step.Filter filter) {
                List<Term> conjuncts = Steps.conjuncts(filter.condition());
                for (Term conjunct : conjuncts.stream()
                        .filter(term -> !(term instanceof Term.Constant))
                        .toList()) {
                    // False while all the others hold, so that this one alone keeps the row out.
                    Supplier<Step> rejected = () -> conjuncts.stream()
                            .reduce(
                                    filter.input(),
                                    (input, term) ->
                                            new Step.Filter(input, term.equals(conjunct) ? fails.apply(term) : term),
                                    (left, right) -> right);
                    goals.add(both(plan, "filter", conjunct, () -> filter, rejected));
                }
            }
            if (Steps.inputs(step).size() == 1) {
                Step input = Steps.inputs(step).get(0);
                Steps.terms(step).stream()
                        .flatMap(Goal::branchesIn)
                        .distinct()
                        .forEach(test -> goals.add(both(
                                plan,
                                "branch",
                                test,
                                () -> new Step.Filter(input, test),
                                () -> new Step.Filter(input, fails.apply(test)))));
            }
        }
        return goals;
    }

    /** The conditions of an IF or a CASE. */
    static List<Term> branchConditions(Term.Call call) {
        boolean branches = call.isCallOf("if") || call.isCallOf("when");
        return IntStream.range(0, branches ? call.arguments().size() / 2 : 0)
                .mapToObj(i -> call.arguments().get(2 * i))
                .filter(test -> !(test instanceof Term.Constant))
                .toList();
    }

    private static Stream<Term> branchesIn(Term term) {
        return term instanceof Term.Call call
                ? Stream.concat(
                        branchConditions(call).stream(),
                        call.operands().stream().flatMap(Goal::branchesIn))
                : Stream.empty();
    }

    private static List<Goal> both(Plan plan, String kind, Term condition, Supplier<Step> holds, Supplier<Step> fails) {
        String subject = kind + " " + describe(condition);
        return List.of(
                new Goal(subject + " was never true", new Wish(plan, condition, true), holds),
                new Goal(subject + " was never false", new Wish(plan, condition, false), fails));
    }

    private static List<Goal> ofJoin(Plan plan, Step.Join join) {
        String subject = "join on " + describe(join.condition());
        Term first = Steps.conjuncts(join.condition()).get(0);
        Wish miss = new Wish(plan, first, false);
        return List.of(
                new Goal(
                        subject + " never matched",
                        new Wish(plan, first, true),
                        () -> new Step.Join(FromItem.Join.Kind.INNER, join.left(), join.right(), join.condition())),
                new Goal(
                        subject + " never left a left row unmatched",
                        miss,
                        () -> new Step.Join(FromItem.Join.Kind.LEFT_ANTI, join.left(), join.right(), join.condition())),
                new Goal(
                        subject + " never left a right row unmatched",
                        miss,
                        () -> new Step.Join(
                                FromItem.Join.Kind.LEFT_ANTI, join.right(), join.left(), join.condition())));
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
