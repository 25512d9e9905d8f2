package dev.hivetune.plan.properties;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The columns of a query that an engine must compute. It may prune the others, and then runs another plan than the
 * one written. A CTE is pruned at each use, so a column counts only if every use needs it.
 */
public final class RequiredColumns {
    private final BoundStatement statement;
    private final Readers readers;
    private final IdentityHashMap<Relation.SetOperation, Boolean> unionAlls = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Set<Column>> required = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Set<Column>> read = new IdentityHashMap<>();

    RequiredColumns(BoundStatement statement, Readers readers) {
        this.statement = statement;
        this.readers = readers;
    }

    public Set<Column> of(Relation.Result query) {
        Set<Column> columns = required.get(query);
        if (columns == null) {
            List<Column> all = query.columns().known();
            List<Relation> own = readers.of(query);

            columns = IntStream.range(0, all.size())
                    .filter(position -> own.stream().allMatch(reader -> needs(reader, query, position)))
                    .mapToObj(all::get)
                    .collect(toSet());
            required.put(query, columns);
        }
        return columns;
    }

    /** The block's HAVING and ORDER BY, and the select items that are required. */
    public List<Expression> resultExpressionsOf(Relation.Block block) {
        List<Expression> expressions = new ArrayList<>(block.syntax().laterExpressions());
        Collection<Column> columns =
                block.syntax().projection().distinct() ? block.columns().known() : of(block);
        for (Column column : columns) {
            if (column.origin() instanceof Origin.Computed computed) {
                expressions.add(computed.expression());
            }
        }
        return expressions;
    }

    private boolean needs(Relation reader, Relation.Result query, int position) {
        if (reader instanceof Relation.Nested nested) {
            return isAmong(nested.columns(), position, readBy(nested));
        } else if (reader instanceof Relation.Arranged arranged) {
            return isAmong(arranged.columns(), position, of(arranged));
        } else if (reader instanceof Relation.SetOperation operation) {
            return !unionAlls.computeIfAbsent(operation, RequiredColumns::isUnionAll)
                    || isAmong(operation.columns(), position, of(operation));
        }
        return Expression.withDescendants(reader.expressions()).stream()
                .noneMatch(part -> part instanceof Expression.Exists exists
                        && statement.bindings().subquery(exists).orElse(null) == query);
    }

    private static boolean isAmong(Columns columns, int position, Set<Column> wanted) {
        return position < columns.known().size()
                && wanted.contains(columns.known().get(position));
    }

    private static boolean isUnionAll(Relation.SetOperation operation) {
        return operation.syntax().steps().stream()
                .allMatch(step -> step.all() && step.kind() == Query.SetOperation.Kind.UNION);
    }

    /** The columns that are needed of a part of a FROM clause, among those of its other parts. */
    private Set<Column> readBy(Relation part) {
        Set<Column> columns = read.get(part);
        if (columns == null) {
            columns = new HashSet<>();
            for (Relation reader : readers.of(part)) {
                if (reader instanceof Relation.Block block) {
                    addInputsOf(block, columns);
                } else {
                    addReferences(reader.expressions(), columns);
                    columns.addAll(readBy(reader));
                }
            }
            read.put(part, columns);
        }
        return columns;
    }

    private void addInputsOf(Relation.Block block, Set<Column> columns) {
        addReferences(resultExpressionsOf(block), columns);
        addReferences(block.syntax().groupingKeys(), columns);
        addReferences(Conditions.ofWhere(block.syntax()), columns);
        for (Column column :
                block.syntax().projection().distinct() ? block.columns().known() : of(block)) {
            columns.add(column);
            if (column.origin() instanceof Origin.Passed passed) {
                columns.addAll(passed.from());
            }
        }
    }

    private void addReferences(List<Expression> expressions, Set<Column> columns) {
        expressions.stream()
                .flatMap(statement.bindings()::referencesIn)
                .forEach(reference -> columns.add(reference.column()));
    }
}
