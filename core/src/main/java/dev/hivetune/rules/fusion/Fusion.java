package dev.hivetune.rules.fusion;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Subplans over the same input, as one plan with a filter for each. The plan reads the first one's FROM clause, and keeps at
 * least the rows that any of them wants. A member's rows are those of the plan that pass the member's own filter.
 */
final class Fusion {
    /** More make an expression that nobody would read, and that engines may not compile. */
    static final int MOST_MEMBERS = 64;

    /** In characters. A longer filter is too much to read in each aggregate. */
    private static final int LONGEST_REPEATED = 72;

    /** Where the filters are long, a subquery tests each once. These are its columns, by the filters' signatures. */
    private final Map<Set<String>, NewColumn> flags = new HashMap<>();

    private final ScriptStatement statement;
    private final List<Subplan> members;
    private final List<Conjunct> common;
    private final List<List<Conjunct>> own;

    /** An operand of a member's WHERE clause. {@code value} is in the plan's names. */
    record Conjunct(Subplan member, Expression syntax, String signature, NewExpression value) {
        Set<String> columns() {
            return member.signature().columnsIn(syntax);
        }
    }

    Fusion(ScriptStatement statement, List<Subplan> members) {
        this(statement, members, member -> Optional.empty());
    }

    /** {@code names} gives what the user calls each member. */
    Fusion(ScriptStatement statement, List<Subplan> members, IntFunction<Optional<Name>> names) {
        this.statement = statement;
        this.members = List.copyOf(members);
        List<List<Conjunct>> all = members.stream()
                .map(member -> conjunctsOf(member, members.get(0)))
                .toList();
        Set<String> shared = new HashSet<>(signatures(all.get(0)));
        all.forEach(conjuncts -> shared.retainAll(signatures(conjuncts)));
        this.common = all.get(0).stream()
                .filter(conjunct -> shared.contains(conjunct.signature()))
                .toList();
        this.own = all.stream()
                .map(conjuncts -> conjuncts.stream()
                        .filter(conjunct -> !shared.contains(conjunct.signature()))
                        .toList())
                .toList();
        if (own.stream().anyMatch(Fusion::isLong) && tableAlias().isPresent() && !filtersByAKey()) {
            for (int i = 0; i < own.size(); i++) {
                if (!own.get(i).isEmpty()) {
                    flags.putIfAbsent(
                            signatures(own.get(i)), new NewColumn(Optional.empty(), names.apply(i), "is", "wanted"));
                }
            }
        }
    }

    /** A filter from outside can make a flag about a key constant, and Hive 2's planner then fails on the flag's type. */
    private boolean filtersByAKey() {
        Set<String> keys = members.stream()
                .flatMap(member ->
                        member.keys().values().stream().flatMap(key -> member.signature().columnsIn(key).stream()))
                .collect(toSet());
        return own.stream().flatMap(List::stream).anyMatch(conjunct -> !Collections.disjoint(keys, conjunct.columns()));
    }

    /** The sets of two or more that agree in {@code kind} and have rows to share. Each keeps the order given. */
    static <T> List<List<T>> groups(List<T> candidates, Function<T, Subplan> subplan, Function<T, List<?>> kind) {
        if (candidates.size() < 2) {
            return List.of();
        }
        Map<List<?>, List<T>> alike = new LinkedHashMap<>();
        for (T candidate : candidates) {
            alike.computeIfAbsent(
                            List.of(subplan.apply(candidate).input(), kind.apply(candidate)), key -> new ArrayList<>())
                    .add(candidate);
        }
        return alike.values().stream()
                .filter(group -> group.size() > 1)
                .flatMap(group -> PartitionPins.apart(group, subplan).stream())
                .filter(group -> group.size() > 1)
                .map(group -> group.stream().limit(MOST_MEMBERS).toList())
                .toList();
    }

    static Set<String> signatures(List<Conjunct> conjuncts) {
        return conjuncts.stream().map(Conjunct::signature).collect(toSet());
    }

    static List<NewExpression> values(List<Conjunct> conjuncts) {
        return conjuncts.stream().map(Conjunct::value).toList();
    }

    ScriptStatement statement() {
        return statement;
    }

    List<Subplan> members() {
        return members;
    }

    Subplan member(int index) {
        return members.get(index);
    }

    int size() {
        return members.size();
    }

    IntStream indexes() {
        return IntStream.range(0, size());
    }

    List<Conjunct> ownConjuncts(int member) {
        return own.get(member);
    }

    /** Joined by AND, and empty for a member that wants all the plan's rows. */
    List<NewExpression> filterOf(int member) {
        NewColumn flag = flags.get(signatures(own.get(member)));
        return flag == null ? values(own.get(member)) : List.of(flag);
    }

    /** The plan, with a select list. */
    NewQuery.Block selecting(Map<NewColumn, NewExpression> columns) {
        return NewQuery.Block.of(columns, source()).filteredBy(where());
    }

    NewSource source() {
        NewSource input = new NewSource.FromOf(member(0).block());
        if (flags.isEmpty()) {
            return input;
        }
        Map<NewExpression, NewQuery.Item> items =
                new LinkedHashMap<>(Map.of(NewExpression.Keyword.STAR, NewQuery.Item.of(NewExpression.Keyword.STAR)));
        for (List<Conjunct> filter : own) {
            NewColumn flag = flags.get(signatures(filter));
            if (flag != null) {
                items.putIfAbsent(flag, NewQuery.Item.named(NewExpression.allOf(values(filter)), flag));
            }
        }
        return new NewSource.Subquery(
                NewQuery.Block.of(List.copyOf(items.values()), input)
                        .filteredBy(
                                Stream.concat(values(common).stream(), new FusedFilter(this).shortFactors().stream())
                                        .toList()),
                tableAlias().orElseThrow());
    }

    List<NewExpression> where() {
        if (flags.isEmpty()) {
            return Stream.concat(values(common).stream(), new FusedFilter(this).conditions().stream())
                    .toList();
        }
        return own.stream().anyMatch(List::isEmpty)
                ? List.of()
                : List.of(NewExpression.anyOf(indexes()
                        .mapToObj(this::filterOf)
                        .flatMap(List::stream)
                        .distinct()
                        .toList()));
    }

    static boolean isLong(List<Conjunct> conjuncts) {
        return conjuncts.stream()
                        .map(conjunct -> conjunct.syntax().span())
                        .mapToInt(span -> span.end() - span.start())
                        .sum()
                > LONGEST_REPEATED;
    }

    /** Present if the input is one table or CTE. A subquery of that name can then stand for it. */
    private Optional<String> tableAlias() {
        return member(0)
                .block()
                .from()
                .filter(from -> from instanceof Relation.Scan
                        || (from instanceof Relation.Nested nested
                                && !nested.columns().hasRepeats()))
                .flatMap(FromClause::alias)
                .map(alias -> statement.source().text(alias.span()))
                .filter(alias -> alias.matches("\\w+|`\\w+`"));
    }

    /** A member's expression over its input, in the plan's names. */
    NewExpression moved(int member, Expression expression) {
        return moved(member(member), member(0), expression);
    }

    /** The name of the first table or CTE that the members read, for messages and new names. */
    String subject() {
        return Excerpt.firstTableOf(member(0).block());
    }

    String alias(String role) {
        return subject().matches("(?!.*__)[A-Za-z]\\w{0,23}(?<!_)")
                ? subject().toLowerCase(Locale.ROOT) + "_" + role
                : "all_" + role;
    }

    private static List<Conjunct> conjunctsOf(Subplan member, Subplan first) {
        return member.filters().stream()
                .map(filter ->
                        new Conjunct(member, filter, member.signature().of(filter), moved(member, first, filter)))
                .toList();
    }

    private static NewExpression moved(Subplan from, Subplan to, Expression expression) {
        List<Optional<String>> old = from.signature().aliases().stream()
                .map(alias -> alias.map(Name::key))
                .toList();
        List<Optional<Name>> fresh = to.signature().aliases();
        return NewExpression.replacing(expression, part -> {
            if (!(part instanceof Expression.Field field
                    && from.statement().bindings().reference(field).isPresent())) {
                return Optional.empty();
            }
            int position = old.indexOf(ResultColumns.ownName(field.base()).map(Name::key));
            if (position < 0 || fresh.get(position).map(Name::key).equals(old.get(position))) {
                return Optional.empty();
            }
            NewExpression column = new NewExpression.KeptName(field.name());
            return Optional.of(fresh.get(position)
                    .<NewExpression>map(table -> new NewExpression.Qualified(table, column))
                    .orElse(column));
        });
    }
}
