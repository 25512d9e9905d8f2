package dev.hivetune.verify;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.local.session.HiveText;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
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
public record IsolatedBlock(Source before, Source after, Schema schema) {
    private static final String DATABASE = "default";
    private static final String JOIN_KEY = "hivetune_row";
    private static final String UNQUALIFIED = "hivetune_input";

    /** A bound in HAVING above this is lowered on both sides, so that groups of a few rows can pass it. */
    private static final String HIGHEST_BOUND = "3";

    public static IsolatedBlock of(BoundStatement statement, Relation.Block block, Edits edits) {
        Source source = statement.source();
        Span hull = edits.list().stream().map(Edit::span).reduce(block.syntax().span(), Span::hull);
        Source before = new Source(source.name(), source.text(hull));
        Source after = new Source(source.name(), edits.applyTo(source, hull));
        List<String> clauses = inputClauses(source, block.syntax());
        boolean movedWhole = blocks(after).stream()
                .anyMatch(select -> inputClauses(after, select).equals(clauses));
        Map<String, Map<String, Table.Attribute>> tables = movedWhole ? freeTables(statement, block) : Map.of();

        Map<TableName, Table> definitions = new HashMap<>();
        tables.forEach((alias, columns) -> definitions.put(new TableName(DATABASE, alias), table(columns.values())));
        Catalog catalog = new Catalog(
                statement.settings(),
                DATABASE,
                withStandInsForChance(statement.functions()),
                name -> definitions.getOrDefault(name, Table.UNKNOWN));
        Optional<String> from = movedWhole ? Optional.of(fromClause(List.copyOf(tables.keySet()))) : Optional.empty();
        boolean eased = hurdles(before).equals(hurdles(after));
        return new IsolatedBlock(
                isolated(before, clauses, from, eased),
                isolated(after, clauses, from, eased),
                new Schema(catalog, Map.of()));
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
        Stream<String> chancy = Functions.builtIn().entrySet().stream()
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
        String first = HiveText.name(aliases.get(0));
        return "FROM " + first
                + aliases.stream()
                        .skip(1)
                        .map(HiveText::name)
                        .map(alias ->
                                " JOIN " + alias + " ON " + first + "." + JOIN_KEY + " = " + alias + "." + JOIN_KEY)
                        .collect(joining());
    }

    private static Source isolated(Source text, List<String> clauses, Optional<String> from, boolean eased) {
        List<Edit> edits = new ArrayList<>();
        List<Select> blocks = blocks(text);
        for (Select select : blocks) {
            if (from.isPresent() && inputClauses(text, select).equals(clauses)) {
                edits.add(new Edit(select.from().orElseThrow().span(), from.get()));
                select.where().ifPresent(where -> edits.add(new Edit(where.span(), "")));
            }
        }
        outermost(blocks).filter(select -> eased).ifPresent(select -> {
            select.having().stream()
                    .flatMap(having -> highBounds(having.expression()))
                    .forEach(bound -> edits.add(new Edit(bound, HIGHEST_BOUND)));
            select.arrangement().limit().ifPresent(limit -> edits.add(new Edit(limit.span(), "")));
        });
        return new Source(text.name(), new Edits(edits).applyTo(text));
    }

    /** The numbers that a condition compares with; not those inside its aggregates, which may have moved. */
    private static Stream<Span> highBounds(Expression condition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation operation)) {
            return Stream.empty();
        }
        return switch (operation.operator()) {
            case AND, OR, NOT -> operation.operands().stream().flatMap(IsolatedBlock::highBounds);
            case EQUAL, GREATER, GREATER_OR_EQUAL, LESS, LESS_OR_EQUAL, BETWEEN ->
                operation.operands().stream()
                        .filter(operand -> operand instanceof Expression.Literal literal
                                && literal.kind() == Expression.Literal.Kind.NUMBER
                                && literal.value().matches("\\d{2,}"))
                        .map(Expression::span);
            default -> Stream.empty();
        };
    }

    private static Optional<Select> outermost(List<Select> blocks) {
        return blocks.isEmpty() ? Optional.empty() : Optional.of(blocks.get(blocks.size() - 1));
    }

    /** The text of the LIMIT, and the high bounds. Both sides may be made easier to pass only if these are the same. */
    private static List<String> hurdles(Source text) {
        return outermost(blocks(text)).stream()
                .flatMap(select -> Stream.concat(
                        select.arrangement().limit().stream().map(Arrangement.Limit::span),
                        select.having().stream().flatMap(having -> highBounds(having.expression()))))
                .map(text::text)
                .toList();
    }

    private static List<Select> blocks(Source text) {
        return Binder.bind(ScriptParser.parse(text), new Catalog(Settings.of(Target.HIVE4))).stream()
                .flatMap(statement -> statement.blocks().stream())
                .map(Relation.Block::syntax)
                .toList();
    }

    /** The tokens of FROM and WHERE. */
    private static List<String> inputClauses(Source text, Select select) {
        return Stream.concat(
                        select.from().stream().map(Select.From::span),
                        select.where().stream().map(Select.Condition::span))
                .flatMap(span -> Lexeme.in(text, span).stream())
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .map(lexeme -> text.text(lexeme.span()))
                .toList();
    }
}
