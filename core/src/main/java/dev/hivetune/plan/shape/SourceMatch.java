package dev.hivetune.plan.shape;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Pairs each source of a subquery with one of a block around it that has the same rows. */
public final class SourceMatch {
    private final Bindings bindings;
    private final JoinGraph inner;
    private final JoinGraph outer;
    private final List<Relation> innerSources;
    private final List<Relation> outerSources;

    private SourceMatch(JoinGraph inner, JoinGraph outer, List<Relation> innerSources, List<Relation> outerSources) {
        this.bindings = outer.statement().bindings();
        this.inner = inner;
        this.outer = outer;
        this.innerSources = innerSources;
        this.outerSources = outerSources;
    }

    /** A single source is paired with each equivalent source in turn. Of several, each must have exactly one. */
    public static List<SourceMatch> all(JoinGraph inner, JoinGraph outer) {
        List<Relation> sources = sourcesOf(inner.block());
        List<List<Relation>> equivalents = sources.stream()
                .map(source -> sourcesOf(outer.block()).stream()
                        .filter(other -> haveSameRows(inner, source, outer, other))
                        .toList())
                .toList();
        if (sources.size() == 1) {
            return equivalents.get(0).stream()
                    .map(equivalent -> new SourceMatch(inner, outer, sources, List.of(equivalent)))
                    .toList();
        }
        List<Relation> partners = equivalents.stream().flatMap(List::stream).toList();
        boolean isOneToOne = equivalents.stream().allMatch(own -> own.size() == 1)
                && partners.stream().map(FromClause::alias).distinct().count() == sources.size();
        return isOneToOne ? List.of(new SourceMatch(inner, outer, sources, partners)) : List.of();
    }

    /** The parts of a FROM clause other than its joins. */
    public static List<Relation> sourcesOf(Relation.Block block) {
        return FromClause.parts(block).stream()
                .filter(part -> !(part instanceof Relation.Join))
                .toList();
    }

    /** A cheap test that compares only names. */
    public static boolean mayHaveSameRows(Relation one, Relation other) {
        if (one instanceof Relation.Scan scan) {
            return other instanceof Relation.Scan equivalent && scan.name().equals(equivalent.name());
        }
        return one instanceof Relation.Nested nested
                && other instanceof Relation.Nested equivalent
                && namesOf(nested).equals(namesOf(equivalent));
    }

    /** Each source is one of the block that its graph is of. */
    public static boolean haveSameRows(JoinGraph graph, Relation one, JoinGraph otherGraph, Relation other) {
        return mayHaveSameRows(one, other) && signatureOf(one, graph).equals(signatureOf(other, otherGraph));
    }

    private static List<String> namesOf(Relation.Nested source) {
        return source.columns().known().stream().map(Column::name).toList();
    }

    private static List<String> signatureOf(Relation source, JoinGraph graph) {
        return new InputSignature(graph.statement(), graph.block()).of(source);
    }

    /** In the order of the subquery's own. */
    public List<Relation> outerSources() {
        return outerSources;
    }

    /** The block's source that stands for the one with a column of the subquery. */
    public Optional<Relation> partnerOf(Column column) {
        return inner.ownerOf(column)
                .flatMap(owner -> IntStream.range(0, innerSources.size())
                        .filter(i -> innerSources.get(i) == owner)
                        .mapToObj(outerSources::get)
                        .findFirst());
    }

    /** Whether an expression of the subquery and one of the block compute the same from a row. */
    public boolean isSame(Expression ofSubquery, Expression ofBlock) {
        return isSame(bindings.canonical(ofSubquery), bindings.canonical(ofBlock));
    }

    /** Whether a column of the subquery's input is a copy of one of the block's. */
    public boolean isSame(Column ofSubquery, Column ofBlock) {
        return ofSubquery.name().equals(ofBlock.name())
                && partnerOf(ofSubquery)
                        .filter(partner -> partner == outer.ownerOf(ofBlock).orElse(null))
                        .isPresent();
    }

    private boolean isSame(CanonicalExpression one, CanonicalExpression other) {
        if (one.column().isPresent() && other.column().isPresent()) {
            return isSame(one.column().get(), other.column().get());
        }
        List<CanonicalExpression> parts = one.parts();
        List<CanonicalExpression> others = other.parts();
        return one.form().equals(other.form())
                && parts.size() == others.size()
                && (IntStream.range(0, parts.size()).allMatch(i -> isSame(parts.get(i), others.get(i)))
                        || (one.form().equals(Operator.EQUAL.name())
                                && isSame(parts.get(0), others.get(1))
                                && isSame(parts.get(1), others.get(0))));
    }
}
