package dev.hivetune.plan.shape;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Each place where a block names a column of one of its sources. A source can be replaced only where all are known. */
public final class SourceUses {
    private final JoinGraph graph;
    private final Relation.Block block;
    private final Bindings bindings;
    private final IdentityHashMap<Relation, List<Expression>> uses = new IdentityHashMap<>();

    private final Optional<String> doubt;

    /** The first name that only DDL could place. */
    private Optional<String> unplaced = Optional.empty();

    public SourceUses(JoinGraph graph) {
        this.graph = graph;
        this.block = graph.block();
        this.bindings = graph.statement().bindings();
        List<Expression> own = new ArrayList<>(block.expressions());
        List<Relation> subqueries = new ArrayList<>(block.subqueries());
        for (Relation part : graph.parts()) {
            own.addAll(part.expressions());
            if (part instanceof Relation.Join join) {
                subqueries.addAll(join.subqueries());
            }
        }
        List<Expression> evaluated = Expression.withDescendants(own);
        evaluated.forEach(this::addOwn);
        List<Expression> nested = Relation.withDescendants(subqueries).stream()
                .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                .toList();
        nested.forEach(this::addCorrelated);
        this.doubt = findDoubt(evaluated, nested);
    }

    private void addOwn(Expression part) {
        bindings.reference(part)
                .filter(reference -> reference.reach() != Reference.Reach.RESULT && !GroupingSets.isSetTest(part))
                .map(Reference::column)
                .ifPresent(column -> graph.ownerOf(column)
                        .ifPresentOrElse(
                                owner -> add(owner, part),
                                () -> unplaced = unplaced.or(() -> Optional.of(column.name()))));
    }

    private void addCorrelated(Expression part) {
        bindings.reference(part)
                .filter(reference -> reference.reach() == Reference.Reach.OUTER)
                .ifPresent(reference -> addOwn(part));
    }

    private void add(Relation source, Expression name) {
        uses.computeIfAbsent(source, first -> new ArrayList<>()).add(name);
    }

    /** The names of a source's columns, those in the select list first. */
    public List<Expression> of(Relation source) {
        return uses.getOrDefault(source, List.of());
    }

    /** Why the block may read more of a source than {@link #of} lists, if so. */
    public Optional<String> whyIncomplete(Relation source) {
        Optional<Columns> columns = FromClause.ownColumnList(source);
        if (FromClause.alias(source).isEmpty() || columns.isEmpty()) {
            return Optional.of("one of the joined tables has no alias");
        } else if (doubt.isPresent()) {
            return doubt;
        } else if (isUnderStar(source)) {
            return Optional.of("a * stands for the columns of one of its sides");
        } else if (columns.get().hasRepeats() || of(source).stream().anyMatch(name -> cannotBeSelected(name, source))) {
            return Optional.of(
                    "one of the columns has a repeated, generated or virtual name, which a subquery cannot select");
        }
        return columns.get().isOpen()
                ? unplaced.or(this::possibleAlias).map(name -> "only --schema could tell which table has " + name)
                : Optional.empty();
    }

    /** Why the block's clauses cannot be told apart from one another or from the query around, if so. */
    public Optional<String> doubt() {
        return doubt;
    }

    /** On Spark, a name in the select list or in GROUP BY is an alias only if no table has such a column. */
    public Optional<String> possibleAlias() {
        return Stream.concat(
                        block.syntax().items().stream().map(Select.Item::expression),
                        block.syntax().groupingKeys().stream())
                .flatMap(bindings::referencesIn)
                .filter(reference -> reference.reach() == Reference.Reach.RESULT)
                .map(reference -> reference.column().name())
                .findFirst();
    }

    private Optional<String> findDoubt(List<Expression> evaluated, List<Expression> nested) {
        if (block.syntax().from().filter(Select.From::shared).isPresent()) {
            return Optional.of("it shares its FROM clause with the other branches of a multi-insert");
        } else if (graph.parts().stream().anyMatch(Relation.Special.class::isInstance)
                || graph.statement().settings().isSet(HiveSetting.QUOTED_IDENTIFIERS)) {
            return Optional.of("a table function or a column pattern may read any column");
        } else if (reaches(evaluated)
                .anyMatch(reach -> reach == Reference.Reach.OUTER || reach == Reference.Reach.INPUT_OR_OUTER)) {
            return Optional.of("it may be a correlated subquery");
        } else if (reaches(nested).anyMatch(Reference.Reach.INPUT_OR_OUTER::equals)) {
            return Optional.of("only --schema could tell whether its subquery is correlated");
        }
        return Stream.concat(evaluated.stream(), nested.stream())
                .flatMap(part -> part instanceof Expression.Placeholder bare ? Stream.of(bare.text()) : Stream.empty())
                .findFirst()
                .map(text -> text + " may stand for any text, and so name any column")
                .or(() -> bindings.problems().stream().findFirst().map(problem -> "by the DDL, " + problem.message()));
    }

    private Stream<Reference.Reach> reaches(List<Expression> parts) {
        return parts.stream().flatMap(part -> bindings.reference(part).stream()).map(Reference::reach);
    }

    private boolean isUnderStar(Relation source) {
        String alias = FromClause.alias(source).orElseThrow().key();
        return Stars.inCalls(block.syntax())
                || block.syntax().items().stream()
                        .anyMatch(item -> item.expression() instanceof Expression.Star star
                                && star.table().map(Name::key).orElse(alias).equals(alias));
    }

    /** A virtual column, a made-up name, a name with a variable, or the database in {@code db.table.column}. */
    private boolean cannotBeSelected(Expression use, Relation source) {
        String name = bindings.column(use).orElseThrow().name();
        return name.contains("__")
                || name.startsWith("_c")
                || Placeholders.occurIn(name)
                || (source instanceof Relation.Scan scan
                        && scan.name().database().equals(name)
                        && use instanceof Expression.Identifier);
    }
}
