package dev.hivetune.verify.block;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.verify.table.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query block before and after an edit, cut loose from its statement. Where both read through the same FROM and WHERE
 * clauses, those are replaced by free tables: any rows at all can then reach what was changed, without first getting
 * through a ten-way join.
 */
public record IsolatedBlock(
        String before, String after, Map<TableName, Table> freeTables, Settings settings, Functions functions) {
    private static final String DATABASE = "default";
    private static final String JOIN_KEY = "hivetune_row";
    private static final String UNQUALIFIED = "hivetune_input";

    /** How many levels of subqueries are kept, at most, for what a rewrite assumes about its input. */
    private static final int MOST_LEVELS = 3;

    public static IsolatedBlock of(BoundStatement statement, Relation.Block block, Edits edits) {
        return cutLoose(
                statement, edits.hull(block.syntax().span()), edits, UnaryOperator.identity(), List.of(block), true);
    }

    /**
     * For a rewrite that assumes something about the queries around its block: the block with more and more of them. Each can
     * meet any rows that the real statement could, so one that agrees is enough.
     */
    public static Stream<IsolatedBlock> withSurroundings(BoundStatement statement, Relation.Block block, Edits edits) {
        Span hull = edits.hull(block.syntax().span());
        String ctes = hull.equals(block.syntax().span()) ? BlockInputs.withClause(statement, block) : "";
        UnaryOperator<String> withCtes = text -> ctes.isEmpty() ? text : ctes + "\n(" + text + "\n)";
        Stream<IsolatedBlock> withReaders = Stream.of(block)
                .filter(read -> !statement.results().contains(read))
                .map(read -> cutLoose(
                        statement,
                        edits.hull(statement.syntax().span()),
                        edits,
                        UnaryOperator.identity(),
                        List.of(read),
                        false));
        Stream<IsolatedBlock> withInputs = IntStream.rangeClosed(1, MOST_LEVELS)
                .mapToObj(levels -> BlockInputs.below(block, levels))
                .filter(inputs -> !inputs.isEmpty())
                .map(inputs -> cutLoose(statement, hull, edits, withCtes, inputs, true));
        return Stream.concat(withReaders, withInputs);
    }

    /**
     * @param freed the blocks that are to read free tables, where both forms have their FROM and WHERE clauses
     * @param eased whether the outermost block's LIMIT and high bounds may go
     */
    private static IsolatedBlock cutLoose(
            BoundStatement statement,
            Span hull,
            Edits edits,
            UnaryOperator<String> completed,
            List<Relation.Block> freed,
            boolean eased) {
        Source source = statement.source();
        BlockText before = new BlockText(
                completed.apply(source.text(hull)), statement.settings().target());
        BlockText after = new BlockText(
                completed.apply(edits.applyTo(source, hull)),
                statement.settings().target());
        Map<List<String>, List<Relation.Block>> byClauses = freed.stream()
                .collect(Collectors.groupingBy(
                        block -> BlockText.inputClauses(source, block.syntax()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        byClauses.keySet().removeIf(clauses -> !after.readsThrough(clauses));

        Map<TableName, Table> definitions = new HashMap<>();
        List<Edit> ofBefore = new ArrayList<>();
        List<Edit> ofAfter = new ArrayList<>();
        byClauses.forEach((clauses, blocks) -> {
            String database = "hivetune_" + definitions.size();
            Map<String, Map<String, Table.Attribute>> tables = freeTables(statement, blocks);
            tables.forEach(
                    (alias, columns) -> definitions.put(new TableName(database, alias), table(columns.values())));
            String from = fromClause(database, List.copyOf(tables.keySet()));
            ofBefore.addAll(before.replacing(clauses, from));
            ofAfter.addAll(after.replacing(clauses, from));
        });
        if (eased && before.hurdles().equals(after.hurdles())) {
            ofBefore.addAll(before.easing());
            ofAfter.addAll(after.easing());
        }
        return new IsolatedBlock(
                before.edited(ofBefore),
                after.edited(ofAfter),
                Map.copyOf(definitions),
                statement.settings(),
                statement.functions());
    }

    public Schema schema() {
        return new Schema(
                new Catalog(
                        settings,
                        DATABASE,
                        withStandInsForChance(functions),
                        name -> freeTables.getOrDefault(name, Table.UNKNOWN)),
                Map.of());
    }

    /** A column with a placeholder in its name is left to be inferred, once the placeholder has a value. */
    private static Table table(Collection<Table.Attribute> columns) {
        List<Table.Attribute> named = columns.stream()
                .filter(column -> !Placeholders.occurIn(column.name()))
                .toList();
        return new Table(named, List.of(), named.size() < columns.size(), Optional.empty());
    }

    /** How often {@code rand()} is called is for the rule to keep; here it must only give the same on both sides. */
    private static Functions withStandInsForChance(Functions functions) {
        Stream<String> chancy = functions.ofEngine().entrySet().stream()
                .filter(entry -> entry.getValue() == Functions.Kind.UNREPEATABLE)
                .map(Map.Entry::getKey);
        return new Functions(
                Stream.concat(functions.userDefined().stream(), chancy).collect(toSet()));
    }

    /** One for each table name that the blocks qualify their columns with, by column name. */
    private static Map<String, Map<String, Table.Attribute>> freeTables(
            BoundStatement statement, List<Relation.Block> blocks) {
        DeclaredTypes types = new DeclaredTypes(statement.bindings());
        // An INT or a BIGINT is sure without DDL too, and a rewrite may rest on that.
        RoughTypes rough = new RoughTypes(statement);
        List<Expression> references = blocks.stream()
                .map(Relation.Block::syntax)
                .flatMap(select -> Stream.concat(select.resultExpressions().stream(), select.groupingKeys().stream()))
                .flatMap(Expression::descendants)
                .filter(part -> !GroupingSets.isSetTest(part))
                .filter(part -> statement
                        .bindings()
                        .reference(part)
                        .filter(found -> found.reach() != Reference.Reach.RESULT)
                        .isPresent())
                .sorted(Comparator.comparing(Expression.Identifier.class::isInstance))
                .toList();
        Map<String, Map<String, Table.Attribute>> tables = new LinkedHashMap<>();
        for (Expression reference : references) {
            String name = ResultColumns.ownName(reference).orElseThrow().key();
            if (reference instanceof Expression.Field
                    || tables.values().stream().noneMatch(columns -> columns.containsKey(name))) {
                String alias = reference instanceof Expression.Field field
                        ? ResultColumns.ownName(field.base()).orElseThrow().key()
                        : tables.keySet().stream().findFirst().orElse(UNQUALIFIED);
                tables.computeIfAbsent(alias, key -> new LinkedHashMap<>())
                        .put(
                                name,
                                new Table.Attribute(
                                        name,
                                        types.of(reference)
                                                .or(() -> rough.of(reference)
                                                        .spelling()
                                                        .filter(Set.of("int", "bigint")::contains))));
            }
        }
        if (tables.isEmpty()) {
            tables.put(UNQUALIFIED, new LinkedHashMap<>());
        }
        tables.values().forEach(columns -> columns.put(JOIN_KEY, new Table.Attribute(JOIN_KEY, Optional.of("int"))));
        return tables;
    }

    /** Joined on a key of their own, several tables can hold any rows that the real join could. */
    private static String fromClause(String database, List<String> aliases) {
        String first = Name.quoted(aliases.get(0));
        return "FROM " + database + "." + first
                + aliases.stream()
                        .skip(1)
                        .map(Name::quoted)
                        .map(alias -> " JOIN " + database + "." + alias + " ON " + first + "." + JOIN_KEY + " = "
                                + alias + "." + JOIN_KEY)
                        .collect(joining());
    }
}
