package dev.hivetune.plan.typed;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.Dialect;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.SortKey;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What the typers of one query share. */
final class Typing {
    private static final int MOST_SLOTS = 1_000_000;

    private final Catalog catalog;
    private final Environment environment;
    private final Bindings bindings;
    private final HiveFunctions functions;
    private final Conversions conversions;
    private final Operators operators;
    private final Map<Column, Term> columns = new HashMap<>();
    private final Map<Slot, Subquery> subqueries = new HashMap<>();
    private final Inlining inlining = new Inlining();
    private int slots;

    Typing(Catalog catalog, Environment environment, Bindings bindings) {
        this.catalog = catalog;
        this.environment = environment;
        this.bindings = bindings;
        this.functions = environment.hiveFunctions(catalog.settings());
        this.conversions = new Conversions(functions);
        this.operators = new Operators(conversions);
    }

    /** Turns a failure in Hive's code into a {@link Refusal} at a span. */
    static <T> T at(Span span, Supplier<T> work) {
        try {
            return work.get();
        } catch (HiveFailure failure) {
            throw new Refusal(span, String.valueOf(failure.getMessage()));
        }
    }

    /** For a view or a macro, whose own spans point into another text. */
    static <T> T inside(String definition, Span use, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            String reason = String.valueOf(refusal.getMessage());
            // Of a chain of views, the outermost and the one at fault.
            throw new Refusal(
                    use, "in " + definition + ": " + reason.replaceFirst("^in the view [^:]*: (?=in the view )", ""));
        }
    }

    Catalog catalog() {
        return catalog;
    }

    Settings settings() {
        return catalog.settings();
    }

    Dialect dialect() {
        return settings().target().dialect();
    }

    Environment environment() {
        return environment;
    }

    Bindings bindings() {
        return bindings;
    }

    HiveFunctions functions() {
        return functions;
    }

    Conversions conversions() {
        return conversions;
    }

    Operators operators() {
        return operators;
    }

    Inlining inlining() {
        return inlining;
    }

    Map<Slot, Subquery> subqueries() {
        return Collections.unmodifiableMap(subqueries);
    }

    Slot slot(String name, HiveType type) {
        if (++slots > MOST_SLOTS) {
            throw new HiveFailure("with its views and CTEs inlined, the query has over " + MOST_SLOTS + " columns");
        }
        return new Slot(slots, name, type);
    }

    Slot slotLike(Slot other) {
        return slot(other.name(), other.type());
    }

    Slot slotFor(Subquery subquery, HiveType type) {
        Slot slot = slot("subquery", type);
        subqueries.put(slot, subquery);
        return slot;
    }

    /** A slot that holds a term's value: the term itself if it is one, or else a new one that is added to the definitions. */
    Slot held(Term term, String name, Map<Slot, Term> definitions) {
        if (term instanceof Slot slot && !subqueries.containsKey(slot)) {
            return slot;
        }
        Slot slot = slot(name, term.type());
        definitions.put(slot, term);
        return slot;
    }

    static Step extended(Step input, Map<Slot, Term> definitions) {
        return definitions.isEmpty() ? input : new Step.Extend(input, definitions);
    }

    /** Holds until the column's relation is typed again, for another use of its CTE or view. */
    void define(List<Column> defined, List<? extends Term> terms) {
        for (int i = 0; i < defined.size(); i++) {
            columns.put(defined.get(i), terms.get(i));
        }
    }

    Term term(Column column, Span use) {
        Term term = columns.get(column);
        if (term == null) {
            throw new Refusal(use, "the virtual column " + column.name() + " is not supported here");
        }
        return term;
    }

    /** An expression's value on Hive, or a guess at Spark's where that is wanted and the two may not agree. */
    Term orSparkGuess(BooleanSupplier sparkAgrees, Span span, Supplier<String> what, List<Term> operands, Term onHive) {
        return environment
                .divergences()
                .filter(all -> !sparkAgrees.getAsBoolean())
                .map(all -> all.note(span, what.get(), operands, onHive, this))
                .orElse(onHive);
    }

    /** For values that meet, and whose types Spark may reconcile in another way. */
    void noteMix(Span span, List<HiveType> types) {
        environment
                .divergences()
                .filter(all -> !SparkAgreement.onMix(types.stream()
                        .filter(type -> !type.is(HiveType.Kind.VOID))
                        .toList()))
                .ifPresent(all -> all.noteUnguessable(
                        span,
                        "a mix of "
                                + types.stream()
                                        .map(HiveType::toString)
                                        .distinct()
                                        .collect(Collectors.joining(" and "))));
    }

    boolean nullsAreGreatest() {
        return dialect().hasHiveExpressions() && settings().isOn(HiveSetting.NULLS_LAST);
    }

    OrderKey orderKey(SortKey key, Term term) {
        boolean nullsFirst = key.nullsFirst().orElse(key.descending() == nullsAreGreatest());
        if (term.type().isComplex() && nullsFirst != key.descending()) {
            throw new Refusal(
                    key.expression().span(),
                    "sorting by " + term.type() + " with NULL as the least value is not supported");
        }
        return new OrderKey(term, key.descending(), nullsFirst);
    }

    /** A number of rows, as in LIMIT. */
    static long count(Expression expression) {
        if (expression instanceof Expression.Literal literal && literal.value().matches("\\d{1,18}")) {
            return Long.parseLong(literal.value());
        }
        throw new Refusal(expression.span(), "a whole number is needed here");
    }
}
