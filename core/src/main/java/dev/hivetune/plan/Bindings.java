package dev.hivetune.plan;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the names in one statement's expressions refer to. Only the binder adds to it. */
public final class Bindings {
    // Equal text in two places may mean two columns, so nodes are keys by identity.
    private final IdentityHashMap<Expression, Reference> references;
    private final IdentityHashMap<Expression, Meaning> meanings = new IdentityHashMap<>();
    private final List<Problem> problems = new ArrayList<>();

    Bindings() {
        this(new IdentityHashMap<>());
    }

    private Bindings(IdentityHashMap<Expression, Reference> references) {
        this.references = references;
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
        return expression.descendants().flatMap(part -> reference(part).stream());
    }

    public Meaning meaning(Expression expression) {
        Meaning meaning = meanings.get(expression);
        if (meaning == null) {
            meaning = Meaning.of(expression, this);
            meanings.put(expression, meaning);
        }
        return meaning;
    }

    /** Names that the known DDL does not have, or has twice. */
    public List<Problem> problems() {
        return Collections.unmodifiableList(problems);
    }

    /** Binds into these bindings, but keeps its problems to itself. */
    Bindings withoutProblems() {
        return new Bindings(references);
    }

    void bind(Expression expression, Reference reference) {
        references.put(expression, reference);
    }

    void report(Span span, String message) {
        problems.add(new Problem(span, message));
    }
}
