package dev.hivetune.lineage;

import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows one statement's values down to the columns of permanent tables and views. It goes on where the binder gives up: through
 * table functions, scripts, and names that may belong to any of several tables without DDL. Each column is followed once, however
 * often its CTE is read.
 */
final class ColumnTracer {
    private static final Pattern VIRTUAL_COLUMN =
            Pattern.compile("(?:.*\\.)?(?:input__file__name|(?:block|row)__offset__inside__\\w+|(?:row|grouping)__id)");

    private static final Pattern REGULAR_EXPRESSION = Pattern.compile("[*+?|]");

    private final boolean readsPatterns;
    private final Bindings bindings;
    private final Functions functions;
    private final StatementSources sources;
    private final TemporaryTables temporary;
    private final Map<Column, Relation> owners = new HashMap<>();
    private final Map<Column, Set<ColumnInput>> byColumn = new HashMap<>();
    private final IdentityHashMap<Relation, Map<String, Set<ColumnInput>>> byName = new IdentityHashMap<>();

    ColumnTracer(BoundStatement statement, StatementSources sources, TemporaryTables temporary) {
        this.readsPatterns = statement.settings().readsColumnPatterns();
        this.bindings = statement.bindings();
        this.functions = statement.functions();
        this.sources = sources;
        this.temporary = temporary;
        for (Relation relation : statement.relations()) {
            if (!(relation instanceof Relation.Arranged)) {
                columnsOf(relation)
                        .ifPresent(columns -> columns.inUse().forEach(column -> owners.put(column, relation)));
            }
        }
    }

    /** {@code reader} is the relation that has or names the column. */
    Set<ColumnInput> inputsOf(Column column, Relation reader) {
        Set<ColumnInput> inputs = byColumn.get(column);
        if (inputs == null) {
            inputs = follow(column, reader);
            byColumn.put(column, inputs);
        }
        return inputs;
    }

    /** Of the columns that a query has beside its known ones. */
    Set<ColumnInput> inputsOfOthers(Relation.Result query) {
        return named(query, LineageNode.ANY_COLUMN);
    }

    /** Without DDL, the binder takes a pattern such as {@code `(day)?+.+`} for one column's name. It is a star of a kind. */
    String nameOf(Column column) {
        return readsPatterns && REGULAR_EXPRESSION.matcher(column.name()).find()
                ? LineageNode.ANY_COLUMN
                : column.name();
    }

    private Set<ColumnInput> follow(Column column, Relation reader) {
        Relation owner = owners.get(column);
        Optional<TableName> view = Optional.ofNullable(owner).flatMap(sources::permanentView);
        if (view.isPresent()) {
            return Set.of(ColumnInput.of(view.get(), column.name()));
        } else if (owner instanceof Relation.SetOperation operation) {
            return ofOperands(operation, column);
        }
        Relation holder = owner == null ? reader : owner;
        if (column.origin() instanceof Origin.Stored stored) {
            return ofTable(stored.table(), nameOf(column));
        } else if (column.origin() instanceof Origin.Computed computed) {
            return of(List.of(computed.expression()), Derivation.COPY, holder);
        } else if (column.origin() instanceof Origin.Passed passed) {
            return union(passed.from().stream()
                    .flatMap(from -> inputsOf(from, holder).stream()
                            .map(input -> from.name().equals(column.name()) ? input : input.after(Derivation.COPY))));
        } else if (VIRTUAL_COLUMN.matcher(column.name()).matches()) {
            return Set.of();
        }
        return owner == null ? amongSources(reader, column.name()) : generated(owner, column);
    }

    private Set<ColumnInput> ofTable(TableName table, String column) {
        return temporary.has(table)
                ? union(temporary.inputsOf(table, column).stream())
                : Set.of(ColumnInput.of(table, column));
    }

    private Set<ColumnInput> generated(Relation owner, Column column) {
        if (owner instanceof Relation.Lateral lateral) {
            return of(List.of(lateral.syntax().function()), Derivation.EXPRESSION, lateral.input());
        } else if (owner instanceof Relation.Block block) {
            return block.columns().known().contains(column) ? generatedBy(block) : unlisted(block, column.name());
        }
        // Names were given by position to columns whose order is not known.
        return owner instanceof Relation.Nested nested
                ? union(everyInput(nested.query())
                        .map(input -> input.after(Derivation.COPY).assumed()))
                : Set.of();
    }

    /** Each output of a TRANSFORM script or a table function may depend on all of its inputs. */
    private Set<ColumnInput> generatedBy(Relation.Block block) {
        boolean isScript = block.syntax().projection().transform().isPresent();
        return of(
                block.syntax().items().stream()
                        .filter(item -> isScript || isGenerator(item))
                        .map(Select.Item::expression)
                        .toList(),
                Derivation.EXPRESSION,
                block);
    }

    private boolean isGenerator(Select.Item item) {
        return item.aliases().size() > 1
                || (item.expression() instanceof Expression.Call call
                        && functions.kindOf(call) == Functions.Kind.TABLE);
    }

    /** Of a name that the select list does not spell out. */
    private Set<ColumnInput> unlisted(Relation.Block block, String name) {
        List<Select.Item> items = block.syntax().items();
        if (block.syntax().projection().transform().isPresent()
                || items.stream().anyMatch(item -> item.aliases().isEmpty() && isGenerator(item))) {
            return generatedBy(block);
        }
        return among(
                items.stream()
                        .flatMap(item -> item.expression() instanceof Expression.Star star
                                ? VisibleTables.coveredBy(star, block)
                                : Stream.empty())
                        .toList(),
                name);
    }

    /** The operand of EXCEPT only takes rows away. The first operand alone gives the names. */
    private Set<ColumnInput> ofOperands(Relation.SetOperation operation, Column column) {
        int position = operation.columns().known().indexOf(column);
        boolean hasPosition = position >= 0 && !operation.columns().isOpen();
        return acrossOperands(operation, operand -> {
            Columns columns = operand.columns();
            return hasPosition
                            && !columns.isOpen()
                            && position < columns.known().size()
                    ? inputsOf(columns.known().get(position), operand).stream()
                    : byNameIn(operation, operand, column.name());
        });
    }

    /** Operands pair their columns by position, which is unknown under a star without DDL. They are taken to be in one order. */
    private Stream<ColumnInput> byNameIn(Relation.SetOperation operation, Relation.Result operand, String name) {
        boolean isFirst = operation.operands().get(0).columns().equals(operand.columns());
        if (name.equals(LineageNode.ANY_COLUMN)) {
            return isFirst ? named(operand, name).stream() : everyInput(operand);
        }
        return named(operand, name).stream().map(input -> isFirst ? input : input.assumed());
    }

    private static Set<ColumnInput> acrossOperands(
            Relation.SetOperation operation, Function<Relation.Result, Stream<ColumnInput>> inputs) {
        Set<ColumnInput> found = union(inputs.apply(operation.operands().get(0)));
        for (int i = 1; i < operation.operands().size(); i++) {
            if (operation.syntax().steps().get(i - 1).kind() != Query.SetOperation.Kind.EXCEPT) {
                inputs.apply(operation.operands().get(i)).forEach(input -> found.add(input.after(Derivation.COPY)));
            }
        }
        return found;
    }

    private Set<ColumnInput> amongSources(Relation reader, String name) {
        return among(VisibleTables.seenBy(reader), name);
    }

    /** A table that is known to have the name owns it, since the name would be ambiguous if another had it too. */
    private Set<ColumnInput> among(List<Relation> tables, String name) {
        List<Relation> having =
                tables.stream().filter(table -> find(table, name).isPresent()).toList();
        List<Set<ColumnInput>> candidates = (having.isEmpty() ? tables : having)
                .stream()
                        .map(table -> named(table, name))
                        .filter(inputs -> !inputs.isEmpty())
                        .toList();
        boolean isCertain = !having.isEmpty() || candidates.size() == 1 || name.equals(LineageNode.ANY_COLUMN);
        return union(candidates.stream().flatMap(Set::stream).map(input -> isCertain ? input : input.assumed()));
    }

    private Set<ColumnInput> named(Relation relation, String name) {
        Map<String, Set<ColumnInput>> known = byName.computeIfAbsent(relation, first -> new HashMap<>());
        Set<ColumnInput> inputs = known.get(name);
        if (inputs == null) {
            inputs = find(relation, name)
                    .map(column -> inputsOf(column, relation))
                    .orElseGet(() -> isClosed(relation) ? Set.of() : unbound(relation, name));
            known.put(name, inputs);
        }
        return inputs;
    }

    /** Of a name that the binder was never asked to find in an open relation. */
    private Set<ColumnInput> unbound(Relation relation, String name) {
        Optional<TableName> view = sources.permanentView(relation);
        if (view.isPresent()) {
            return Set.of(ColumnInput.of(view.get(), name));
        } else if (relation instanceof Relation.Scan scan) {
            return ofTable(scan.name(), name);
        } else if (relation instanceof Relation.Block block) {
            return unlisted(block, name);
        } else if (relation instanceof Relation.SetOperation operation) {
            return acrossOperands(operation, operand -> byNameIn(operation, operand, name));
        } else if (relation instanceof Relation.Lateral lateral) {
            return of(List.of(lateral.syntax().function()), Derivation.EXPRESSION, lateral.input());
        } else if (relation instanceof Relation.Special special) {
            // The tree does not have the arguments of a PIVOT or a table function.
            return union(special.inputs().stream()
                    .flatMap(input -> VisibleTables.in(input).stream())
                    .flatMap(this::everyInput)
                    .map(input -> input.after(Derivation.EXPRESSION).assumed()));
        }
        return named(relation.inputs().get(0), name);
    }

    private Stream<ColumnInput> everyInput(Relation relation) {
        return Stream.concat(
                columnsOf(relation).stream()
                        .flatMap(columns -> columns.known().stream())
                        .flatMap(column -> inputsOf(column, relation).stream()),
                named(relation, LineageNode.ANY_COLUMN).stream());
    }

    private Set<ColumnInput> of(List<Expression> expressions, Derivation derivation, Relation reader) {
        Set<ColumnInput> found = new LinkedHashSet<>();
        expressions.forEach(expression -> collect(expression, derivation, reader, found));
        return found;
    }

    private void collect(Expression expression, Derivation derivation, Relation reader, Set<ColumnInput> found) {
        Optional<Reference> reference = bindings.reference(expression);
        if (reference.isPresent()) {
            inputsOf(reference.get().column(), reader).forEach(input -> found.add(input.after(derivation)));
        } else if (expression instanceof Expression.Star star) {
            VisibleTables.coveredBy(star, reader)
                    .flatMap(this::everyInput)
                    .forEach(input -> found.add(input.after(derivation)));
        } else {
            Derivation inner = derivation.and(stepOf(expression));
            operandsOf(expression, reader).forEach(operand -> collect(operand, inner, reader, found));
            if (expression instanceof Expression.Subquery subquery && !(subquery instanceof Expression.Exists)) {
                bindings.subquery(subquery).stream()
                        .flatMap(this::everyInput)
                        .forEach(input -> found.add(input.after(inner)));
            }
        }
    }

    private Derivation stepOf(Expression expression) {
        if (expression instanceof Expression.Call call
                && (call.over().isPresent() || functions.kindOf(call) == Functions.Kind.AGGREGATE)) {
            return Derivation.AGGREGATE;
        }
        return expression instanceof Expression.Parenthesized ? Derivation.COPY : Derivation.EXPRESSION;
    }

    /** With the keys of a window that a call takes by its name, and without the star of {@code count(*)}, which reads no column. */
    private static List<Expression> operandsOf(Expression expression, Relation reader) {
        if (!(expression instanceof Expression.Call call)) {
            return expression.children();
        }
        List<Expression> operands = new ArrayList<>(call.children());
        operands.removeIf(
                operand -> operand instanceof Expression.Star && call.name().equals("count") && !call.distinct());
        List<Select.NamedWindow> unused = new ArrayList<>(
                reader instanceof Relation.Block block ? block.syntax().windows() : List.of());
        Optional<Name> base = call.over().flatMap(Window::base);
        while (base.isPresent()) {
            String name = base.get().key();
            Optional<Select.NamedWindow> named = unused.stream()
                    .filter(window -> window.name().key().equals(name))
                    .findFirst();
            named.ifPresent(unused::remove);
            named.ifPresent(window -> operands.addAll(window.window().expressions()));
            base = named.flatMap(window -> window.window().base());
        }
        return operands;
    }

    private static Optional<Column> find(Relation relation, String name) {
        return columnsOf(relation)
                .flatMap(columns -> columns.inUse().stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst());
    }

    private static boolean isClosed(Relation relation) {
        return columnsOf(relation).filter(columns -> !columns.isOpen()).isPresent();
    }

    private static Optional<Columns> columnsOf(Relation relation) {
        return relation instanceof Relation.Result result
                ? Optional.of(result.columns())
                : FromClause.ownColumnList(relation);
    }

    private static Set<ColumnInput> union(Stream<ColumnInput> inputs) {
        return inputs.collect(toCollection(LinkedHashSet::new));
    }
}
