package dev.hivetune.verify.block;

import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The queries that a block reads, as far as they are written in its statement. */
final class BlockInputs {
    private final Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Relation.Block> found = new ArrayList<>();

    private BlockInputs() {}

    /** The blocks so many levels of subqueries down, or the last on each way, whose own input free tables can replace. */
    static List<Relation.Block> below(Relation.Block block, int levels) {
        BlockInputs inputs = new BlockInputs();
        queriesIn(block).forEach(query -> inputs.visit(query, levels - 1));
        return List.copyOf(inputs.found);
    }

    /** With those of the statement's first CTEs that the block reads. Empty text if it reads none. */
    static String withClause(BoundStatement statement, Relation.Block block) {
        Set<Relation> read = Collections.newSetFromMap(new IdentityHashMap<>());
        read.addAll(block.descendants());
        NavigableSet<Integer> starts = statement.blocks().stream()
                .filter(read::contains)
                .map(own -> own.syntax().span().start())
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> ctes = ctesOf(statement.syntax()).stream()
                .filter(cte -> !cte.span().contains(block.syntax().span()))
                .filter(cte ->
                        !starts.subSet(cte.span().start(), cte.span().end()).isEmpty())
                .map(cte -> statement.source().text(cte.span()))
                .toList();
        return ctes.isEmpty() ? "" : "WITH " + String.join(",\n", ctes);
    }

    private static List<Query.Cte> ctesOf(Statement statement) {
        if (statement instanceof Statement.Insert insert && !insert.with().isEmpty()) {
            return insert.with();
        }
        return Binder.queries(statement).stream()
                .flatMap(query -> query instanceof Query.With with ? with.tables().stream() : Stream.empty())
                .toList();
    }

    private void visit(Relation query, int levels) {
        if (!seen.add(query)) {
            return;
        }
        if (!(query instanceof Relation.Block block)) {
            query.inputs().forEach(operand -> visit(operand, levels));
        } else if (namesAllItReads(block) && (levels <= 0 || queriesIn(block).isEmpty())) {
            found.add(block);
        } else {
            queriesIn(block).forEach(input -> visit(input, levels - 1));
        }
    }

    private static boolean namesAllItReads(Relation.Block block) {
        return block.from().isPresent()
                && Expression.withDescendants(block.syntax().resultExpressions()).stream()
                        .noneMatch(Expression.Subquery.class::isInstance)
                && !Stars.in(block.syntax());
    }

    private static List<Relation.Result> queriesIn(Relation.Block block) {
        return FromClause.parts(block).stream()
                .flatMap(part -> part instanceof Relation.Nested nested && !nested.view()
                        ? Stream.of(nested.query())
                        : Stream.empty())
                .toList();
    }
}
