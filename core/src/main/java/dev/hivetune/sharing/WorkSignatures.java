package dev.hivetune.sharing;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Window;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Spells the queries of one statement so that they compare with those of other files: without aliases, layout, CTE names, or the
 * order of select items and conjuncts. Equal signatures mean equal rows from equal tables. Each relation is spelt once, as a digest.
 */
final class WorkSignatures {
    private static final Set<Operator> COMMUTATIVE =
            Set.of(Operator.AND, Operator.OR, Operator.EQUAL, Operator.NOT_EQUAL, Operator.NULL_SAFE_EQUAL);

    /** A column of the part of a FROM clause with that index, or with -1 of whichever part has that name. */
    record PartColumn(int part, String signature) {}

    private final ScriptStatement statement;
    private final Bindings bindings;
    private final IdentityHashMap<Relation, String> relations = new IdentityHashMap<>();
    private final IdentityHashMap<Relation.Block, Clauses> blocks = new IdentityHashMap<>();

    WorkSignatures(ScriptStatement statement) {
        this.statement = statement;
        this.bindings = statement.bindings();
    }

    static String digest(Object... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Object part : parts) {
                // With its length, no literal can pass for structure.
                String text = part.toString();
                digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    String of(Relation.Result query) {
        String signature = relations.get(query);
        if (signature == null) {
            signature = spell(query);
            relations.put(query, signature);
        }
        return signature;
    }

    /** Of a query's column. It tells the column from the query's others, and is the same in an equal query. */
    String of(Column column, Relation.Result query) {
        if (query.columns().isOpen()) {
            return column.name();
        }
        return query instanceof Relation.Block block && !isPositional(block)
                ? clausesOf(block).of(column)
                : String.valueOf(query.columns().known().indexOf(column));
    }

    Clauses clausesOf(Relation.Block block) {
        return blocks.computeIfAbsent(block, Clauses::new);
    }

    private String spell(Relation.Result query) {
        if (query instanceof Relation.Block block) {
            return clausesOf(block).ofBlock();
        } else if (query instanceof Relation.SetOperation operation) {
            return digest(
                    operation.syntax().steps().stream()
                            .map(step -> step.kind() + " " + step.all())
                            .toList(),
                    operation.operands().stream().map(this::inOrder).toList());
        }
        return unique();
    }

    private String inOrder(Relation.Result query) {
        return digest(
                of(query),
                query.columns().known().stream()
                        .map(column -> of(column, query))
                        .toList());
    }

    /** For what is equal only to itself. */
    private String unique() {
        return digest(statement.source().name(), statement.syntax().span(), relations.size(), blocks.size());
    }

    /** Whether the order of its select list has a meaning that no expression shows. */
    private static boolean isPositional(Relation.Block block) {
        return block.columns().isOpen()
                || block.columns().known().stream().anyMatch(column -> column.origin() instanceof Origin.Unknown);
    }

    /** The clauses of one block, over the parts of its FROM clause. */
    final class Clauses {
        private final Relation.Block block;
        private final List<Relation> parts;
        private final Map<Column, Integer> owners;
        private final Map<Column, String> columns = new HashMap<>();

        private Clauses(Relation.Block block) {
            this.block = block;
            this.parts = FromClause.parts(block);
            this.owners = FromClause.ownerPositions(parts);
        }

        List<Column> columnsOf(int part) {
            return FromClause.ownColumnList(parts.get(part)).map(Columns::inUse).orElse(List.of());
        }

        PartColumn locate(Column column) {
            Integer index = owners.get(column);
            if (index == null) {
                return new PartColumn(-1, column.name());
            }
            Relation part = parts.get(index);
            if (part instanceof Relation.Nested nested
                    && !nested.view()
                    && !nested.query().columns().isOpen()) {
                Column inner = nested.query()
                        .columns()
                        .known()
                        .get(nested.columns().known().indexOf(column));
                return new PartColumn(index, WorkSignatures.this.of(inner, nested.query()));
            }
            return new PartColumn(
                    index,
                    part instanceof Relation.Lateral lateral
                                    && !lateral.generated().isOpen()
                            ? String.valueOf(lateral.generated().known().indexOf(column))
                            : column.name());
        }

        String ofFrom() {
            return digest(parts.stream().map(this::ofPart).toArray());
        }

        private String ofBlock() {
            Select select = block.syntax();
            return digest(
                    ofFrom(),
                    inAnyOrder(Conditions.ofWhere(select)),
                    select.groupBy().map(this::ofGrouping),
                    inAnyOrder(Conditions.of(select.having())),
                    inAnyOrder(Conditions.of(select.qualify())),
                    select.projection().distinct(),
                    isPositional(block)
                            ? select.items().stream()
                                    .map(item -> digest(of(item.expression()), Name.keys(item.aliases())))
                                    .toList()
                            : block.columns().known().stream()
                                    .map(this::of)
                                    .sorted()
                                    .toList(),
                    // Under a star without DDL, names are all that tells the columns apart.
                    block.columns().isOpen() ? block.columns().known() : "");
        }

        private String ofGrouping(Select.GroupBy groupBy) {
            List<Expression> keys = groupBy.keys().stream()
                    .map(key -> GroupByPositions.resolve(key, block.syntax(), statement.settings())
                            .orElse(key))
                    .toList();
            return groupBy.kind() == Select.GroupBy.Kind.PLAIN
                    ? inAnyOrder(keys)
                    : digest(
                            groupBy.kind(),
                            each(keys),
                            groupBy.sets().stream().map(this::each).toList());
        }

        private String ofPart(Relation part) {
            if (part instanceof Relation.Scan scan) {
                return digest("table", scan.name(), scan.syntax().properties());
            } else if (part instanceof Relation.Nested nested) {
                return nested.view() && nested.syntax() instanceof FromItem.TableReference view
                        ? digest("view", statement.resolve(view.name()))
                        : digest(
                                WorkSignatures.this.of(nested.query()),
                                nested.query().columns().isOpen()
                                        ? nested.columns().known()
                                        : "");
            } else if (part instanceof Relation.Join join) {
                return digest(
                        join.syntax().kind(),
                        inAnyOrder(Conditions.writtenInOn(join)),
                        FromClause.equated(join, bindings).stream()
                                .map(this::of)
                                .toList());
            }
            return part instanceof Relation.Lateral lateral
                    ? digest(
                            lateral.syntax().outer(),
                            of(lateral.syntax().function()),
                            lateral.generated().known().size())
                    : unique();
        }

        private String of(Column column) {
            String signature = columns.get(column);
            if (signature == null) {
                if (!owners.containsKey(column) && column.origin() instanceof Origin.Computed computed) {
                    signature = of(computed.expression());
                } else if (!owners.containsKey(column)
                        && column.origin() instanceof Origin.Passed passed
                        && passed.from().size() == 1) {
                    signature = of(passed.from().get(0));
                } else {
                    signature = digest(locate(column));
                }
                columns.put(column, signature);
            }
            return signature;
        }

        String of(Expression written) {
            Expression expression = written.withoutParentheses();
            Optional<Column> column = bindings.column(expression);
            if (column.isPresent()) {
                return of(column.get());
            }
            boolean commutes =
                    expression instanceof Expression.Operation operation && COMMUTATIVE.contains(operation.operator());
            return digest(
                    formOf(expression), commutes ? inAnyOrder(expression.children()) : each(expression.children()));
        }

        private String formOf(Expression expression) {
            if (expression instanceof Expression.Literal literal) {
                return literal.kind() + " " + statement.settings().substitute(literal.value());
            } else if (expression instanceof Expression.Star star) {
                return "* "
                        + star.table()
                                .map(table -> parts.stream()
                                        .map(part -> FromClause.alias(part).map(Name::key))
                                        .toList()
                                        .indexOf(Optional.of(table.key())));
            } else if (expression instanceof Expression.Subquery subquery) {
                return digest(
                        subquery instanceof Expression.Quantified test
                                ? test.comparison() + " " + test.all()
                                : subquery instanceof Expression.Exists,
                        bindings.subquery(subquery).map(WorkSignatures.this::inOrder));
            } else if (expression instanceof Expression.Call call && call.over().isPresent()) {
                return digest(
                        call.name(),
                        call.distinct(),
                        call.ignoreNulls(),
                        call.filter().isPresent(),
                        call.arguments().size(),
                        ofWindow(call.over().get()));
            }
            return bindings.canonical(expression).form();
        }

        /** Its keys are among the call's children. */
        private String ofWindow(Window window) {
            return digest(
                    window.orderBy().stream()
                            .map(key -> key.descending() + " " + key.nullsFirst())
                            .toList(),
                    window.frame().map(frame -> digest(frame.rows(), ofBound(frame.start()), ofBound(frame.end()))));
        }

        private String ofBound(Window.Bound bound) {
            return bound.direction() + " " + bound.distance().map(this::of);
        }

        private String inAnyOrder(List<Expression> expressions) {
            return digest(expressions.stream().map(this::of).sorted().toArray());
        }

        private String each(List<Expression> expressions) {
            return digest(expressions.stream().map(this::of).toArray());
        }
    }
}
