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

    public static IsolatedBlock of(BoundStatement statement, Relation.Block block, Edits edits) {
        Source source = statement.source();
        Span hull = edits.hull(block.syntax().span());
        BlockText before = new BlockText(source.text(hull), statement.settings().target());
        BlockText after =
                new BlockText(edits.applyTo(source, hull), statement.settings().target());
        List<String> clauses = BlockText.inputClauses(source, block.syntax());
        boolean movedWhole = after.readsThrough(clauses);
        Map<String, Map<String, Table.Attribute>> tables = movedWhole ? freeTables(statement, block) : Map.of();
        Map<TableName, Table> definitions = new HashMap<>();
        tables.forEach((alias, columns) -> definitions.put(new TableName(DATABASE, alias), table(columns.values())));
        List<Edit> ofBefore = new ArrayList<>();
        List<Edit> ofAfter = new ArrayList<>();
        if (movedWhole) {
            String from = fromClause(List.copyOf(tables.keySet()));
            ofBefore.addAll(before.replacing(clauses, from));
            ofAfter.addAll(after.replacing(clauses, from));
        }
        if (before.hurdles().equals(after.hurdles())) {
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

    /** One for each table name that the block qualifies its columns with, by column name. */
    private static Map<String, Map<String, Table.Attribute>> freeTables(
            BoundStatement statement, Relation.Block block) {
        DeclaredTypes types = new DeclaredTypes(statement.bindings());
        List<Expression> references = Stream.concat(
                        block.syntax().resultExpressions().stream(), block.syntax().groupingKeys().stream())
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
                        .put(name, new Table.Attribute(name, types.of(reference)));
            }
        }
        if (tables.isEmpty()) {
            tables.put(UNQUALIFIED, new LinkedHashMap<>());
        }
        tables.values().forEach(columns -> columns.put(JOIN_KEY, new Table.Attribute(JOIN_KEY, Optional.of("int"))));
        return tables;
    }

    /** Joined on a key of their own, several tables can hold any rows that the real join could. */
    private static String fromClause(List<String> aliases) {
        String first = Name.quoted(aliases.get(0));
        return "FROM " + first
                + aliases.stream()
                        .skip(1)
                        .map(Name::quoted)
                        .map(alias ->
                                " JOIN " + alias + " ON " + first + "." + JOIN_KEY + " = " + alias + "." + JOIN_KEY)
                        .collect(joining());
    }
}
