package dev.hivetune.plan;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the names in one statement's expressions refer to. Only the binder adds to it. */
public final class Bindings {
    /** The two columns that one name in USING equates. */
    public record JoinKey(Column left, Column right) {}

    /** The maps start this small, since a script has many statements and most have few names or none. */
    private static final int FEW = 1;

    // Equal text in two places may mean two columns, so nodes are keys by identity.
    private final IdentityHashMap<Expression, Reference> references;
    private final IdentityHashMap<Expression, Relation.Result> subqueries;
    private final IdentityHashMap<Expression, List<Column>> expansions;
    private final IdentityHashMap<FromItem.Join, List<JoinKey>> joinKeys;
    private final IdentityHashMap<Expression, CanonicalExpression> canonicalForms = new IdentityHashMap<>(FEW);
    private final List<Problem> problems = new ArrayList<>();
    private final IdentityHashMap<Expression, UnresolvedName> unresolved = new IdentityHashMap<>(FEW);
    private final List<Expression.Call> calls = new ArrayList<>();
    private final List<Expression> otherCompounds = new ArrayList<>();

    Bindings() {
        this(
                new IdentityHashMap<>(FEW),
                new IdentityHashMap<>(FEW),
                new IdentityHashMap<>(FEW),
                new IdentityHashMap<>(FEW));
    }

    private Bindings(
            IdentityHashMap<Expression, Reference> references,
            IdentityHashMap<Expression, Relation.Result> subqueries,
            IdentityHashMap<Expression, List<Column>> expansions,
            IdentityHashMap<FromItem.Join, List<JoinKey>> joinKeys) {
        this.references = references;
        this.subqueries = subqueries;
        this.expansions = expansions;
        this.joinKeys = joinKeys;
    }

    /** For an expression outside any query, such as a macro's body. */
    public static Bindings none() {
        return new Bindings();
    }

    /** Present for a column's name, qualified or not; empty for a struct's field and for any other expression. */
    public Optional<Reference> reference(Expression expression) {
        return Optional.ofNullable(references.get(expression));
    }

    public Optional<Column> column(Expression expression) {
        return reference(expression.withoutParentheses()).map(Reference::column);
    }

    /** The references in an expression, without those in its subqueries. */
    public Stream<Reference> referencesIn(Expression expression) {
        return expression.descendants().map(references::get).filter(Objects::nonNull);
    }

    /** False for a constant. Subqueries do not count. */
    public boolean readsColumn(Expression expression) {
        return referencesIn(expression).findAny().isPresent();
    }

    public Optional<Relation.Result> subquery(Expression.Subquery expression) {
        return Optional.ofNullable(subqueries.get(expression));
    }

    /** The subqueries in an expression, without those inside them. */
    public Stream<Relation.Result> subqueriesIn(Expression expression) {
        return expression.descendants().map(subqueries::get).filter(Objects::nonNull);
    }

    /** The column that this one passes on unchanged, under any name. Empty for a computed column, and for a union's. */
    public Optional<Column> copiedFrom(Column column) {
        if (column.origin() instanceof Origin.Passed passed && passed.from().size() == 1) {
            return Optional.of(passed.from().get(0));
        }
        return column.definition().flatMap(this::column);
    }

    /** The known columns that a star among a call's arguments stands for. */
    public List<Column> expansion(Expression.Star star) {
        return expansions.getOrDefault(star, List.of());
    }

    /** One for each name in USING that means one column on each side. */
    public List<JoinKey> joinKeys(FromItem.Join join) {
        return joinKeys.getOrDefault(join, List.of());
    }

    public CanonicalExpression canonical(Expression expression) {
        CanonicalExpression canonical = canonicalForms.get(expression);
        if (canonical == null) {
            canonical = CanonicalExpression.of(expression, this);
            canonicalForms.put(expression, canonical);
        }
        return canonical;
    }

    /** Names that the known DDL does not have, or has twice. */
    public List<Problem> problems() {
        return Collections.unmodifiableList(problems);
    }

    /** Present for a name that has one of the {@link #problems}. */
    public Optional<UnresolvedName> unresolved(Expression name) {
        return Optional.ofNullable(unresolved.get(name));
    }

    /** Every call in the statement's own queries, so that a rule need not walk them. Not those in VALUES. */
    public List<Expression.Call> calls() {
        return Collections.unmodifiableList(calls);
    }

    /** Like {@link #calls}, for another kind of compound expression, such as operations, casts or subqueries. */
    public <E extends Expression> List<E> all(Class<E> kind) {
        List<E> found = new ArrayList<>();
        for (Expression expression : otherCompounds) {
            if (kind.isInstance(expression)) {
                found.add(kind.cast(expression));
            }
        }
        return found;
    }

    /** Binds into these bindings, but keeps its problems to itself. */
    Bindings withoutProblems() {
        return new Bindings(references, subqueries, expansions, joinKeys);
    }

    void bind(Expression expression, Reference reference) {
        references.put(expression, reference);
    }

    void unbind(Expression expression) {
        references.remove(expression);
    }

    void bind(Expression.Subquery expression, Relation.Result query) {
        subqueries.put(expression, query);
    }

    void expand(Expression.Star star, List<Column> columns) {
        expansions.put(star, columns);
    }

    void equate(FromItem.Join join, List<JoinKey> keys) {
        joinKeys.put(join, List.copyOf(keys));
    }

    void addCompound(Expression expression) {
        if (expression instanceof Expression.Call call) {
            calls.add(call);
        } else if (!(expression instanceof Expression.Literal)) {
            otherCompounds.add(expression);
        }
    }

    void report(Expression place, UnresolvedName name) {
        unresolved.put(place, name);
        report(
                place.span(),
                (name.kind() == UnresolvedName.Kind.UNKNOWN ? "there is no column " : "more than one column is called ")
                        + name);
    }

    void report(Span span, String message) {
        problems.add(new Problem(span, message));
    }
}
