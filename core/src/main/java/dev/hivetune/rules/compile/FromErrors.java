package dev.hivetune.rules.compile;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The errors in one block's names that the binder does not report: in aliases, stars, USING, windows and the keys of a sort. */
record FromErrors(ScriptStatement statement, Relation.Block block) {
    List<Finding> all() {
        List<Finding> findings = new ArrayList<>();
        List<Relation> parts = FromClause.parts(block);
        if (parts.size() > 1) {
            repeatedAlias(parts).ifPresent(findings::add);
            FromClause.joins(block).forEach(join -> missingKey(join).ifPresent(findings::add));
        }
        for (Select.Item item : block.syntax().items()) {
            if (item.expression() instanceof Expression.Star star) {
                star.table().flatMap(table -> unknownTable(table, parts)).ifPresent(findings::add);
            }
        }
        for (Expression.Call call : block.resultCalls()) {
            call.over().flatMap(Window::base).flatMap(this::unknownWindow).ifPresent(findings::add);
        }
        if (!block.arrangement().isEmpty()) {
            unselectedKey().or(this::ambiguousKey).ifPresent(findings::add);
        }
        return findings;
    }

    static String tablesInstead(List<String> aliases) {
        List<String> named = aliases.stream()
                .filter(alias -> !alias.isEmpty())
                .distinct()
                .limit(5)
                .toList();
        return named.isEmpty() ? "remove the table name" : "write " + String.join(" or ", named);
    }

    private Optional<Finding> repeatedAlias(List<Relation> parts) {
        Set<String> taken = new HashSet<>();
        return parts.stream()
                .flatMap(part -> FromClause.alias(part).stream())
                .filter(alias -> !taken.add(alias.key()) && !dialect().takesRepeatedAliases())
                .findFirst()
                .map(alias -> Finding.error(
                        alias.span(), "two tables here are called " + alias.key(), "give one another alias"));
    }

    private Optional<Finding> missingKey(Relation.Join join) {
        return join.syntax().using().stream()
                .filter(key ->
                        !Placeholders.occurIn(key.text()) && (lacks(join.left(), key) || lacks(join.right(), key)))
                .findFirst()
                .map(key ->
                        Finding.error(key.span(), "one side of this join has no column " + key.key(), "join with ON"));
    }

    private boolean lacks(Relation side, Name name) {
        List<Column> columns = FromClause.columns(side);
        return FromClause.parts(side).stream()
                        .allMatch(part -> part instanceof Relation.Join
                                || FromClause.ownColumnList(part)
                                        .filter(own -> !own.isOpen())
                                        .isPresent())
                && columns.stream().noneMatch(column -> column.name().equals(name.key()))
                && !new UncertainColumns(statement).mayInclude(columns, name.key());
    }

    private Optional<Finding> unknownTable(Name table, List<Relation> parts) {
        List<String> aliases = parts.stream()
                .flatMap(part -> FromClause.qualifier(part).stream())
                .map(Name::key)
                .toList();
        boolean mayExist = aliases.contains(table.key())
                || Placeholders.occurIn(table.text())
                || aliases.stream().anyMatch(Placeholders::occurIn)
                || parts.stream().anyMatch(Relation.Special.class::isInstance)
                || (dialect().hasLongQualifiers()
                        && block.from().filter(from -> lacks(from, table)).isEmpty());
        return mayExist
                ? Optional.empty()
                : Optional.of(Finding.error(
                        table.span(), "there is no table " + table.key() + " here", tablesInstead(aliases)));
    }

    /** Spark lets a subquery use the windows of the query around it. */
    private Optional<Finding> unknownWindow(Name window) {
        boolean isDefined = statement.hasBlock(any -> any.syntax().windows().stream()
                .anyMatch(named -> named.name().key().equals(window.key())));
        return isDefined || Placeholders.occurIn(window.text())
                ? Optional.empty()
                : Optional.of(Finding.error(
                        window.span(), "there is no window " + window.key(), "define it in a WINDOW clause"));
    }

    /** Only Hive's cost-based planner sorts by other columns, and it takes neither these clauses nor, without a LIMIT, SORT BY. */
    private Optional<Finding> unselectedKey() {
        Arrangement arrangement = block.arrangement();
        if (dialect().distributesByUnselectedColumns()
                || arrangement.limit().isPresent()
                || !arrangement.orderBy().isEmpty()
                || block.syntax().projection().transform().isPresent()
                || !statement.bound().results().contains(block)
                || new UncertainColumns(statement).count(block.columns()).isEmpty()) {
            return Optional.empty();
        }
        return arrangement.keys().stream()
                .filter(key -> key instanceof Expression.Identifier name
                        && statement.bindings().reference(key).isPresent()
                        && !mayBeSelected(name.name()))
                .findFirst()
                .map(key -> Finding.error(
                        key.span(),
                        "Hive sorts and distributes only by selected columns, and " + Excerpt.of(statement, key)
                                + " is not selected",
                        "select it, or use its alias"));
    }

    /** The binder takes the first result of that name. */
    private Optional<Finding> ambiguousKey() {
        if (!statement.bound().results().contains(block)
                || !Blocks.hasJoin(block)
                || Blocks.aggregates(block, statement.functions())) {
            return Optional.empty();
        }
        Map<String, Set<Column>> inputs = new HashMap<>();
        for (Column result : block.columns().known()) {
            new Lineage(statement.bindings())
                    .chain(result).stream()
                            .skip(1)
                            .limit(1)
                            .filter(input -> input.name().equals(result.name()))
                            .forEach(input -> inputs.computeIfAbsent(input.name(), first -> new HashSet<>())
                                    .add(input));
        }
        Set<Column> declared =
                new HashSet<>(block.from().map(FromClause::columns).orElse(List.of()));
        return block.arrangement().keys().stream()
                .filter(key -> key instanceof Expression.Identifier name
                        && inputs.getOrDefault(name.name().key(), Set.of()).stream()
                                        .filter(declared::contains)
                                        .count()
                                > 1
                        && FromClause.joins(block).stream()
                                .allMatch(join -> join.syntax().using().isEmpty()))
                .findFirst()
                .map(key -> Finding.error(
                        key.span(),
                        "more than one selected column is called " + Excerpt.of(statement, key),
                        "qualify it with its table"));
    }

    private boolean mayBeSelected(Name name) {
        List<Column> columns = block.columns().known();
        return Placeholders.occurIn(name.text())
                || columns.stream().anyMatch(column -> column.name().equals(name.key()))
                || new UncertainColumns(statement).mayInclude(columns, name.key());
    }

    private Dialect dialect() {
        return statement.settings().target().dialect();
    }
}
