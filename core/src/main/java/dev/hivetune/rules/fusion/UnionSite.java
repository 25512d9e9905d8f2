package dev.hivetune.rules.fusion;

import static dev.hivetune.rewrite.Precondition.refusing;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Operands of one UNION ALL that read the same input. */
record UnionSite(Relation.SetOperation union, Fusion fusion) {
    static final List<Precondition<UnionSite>> PRECONDITIONS = List.of(
            FusionChecks.of(UnionSite::fusion),
            refusing(site -> !site.isSortedByNames(), "the union is sorted by an expression, and not by a column"),
            UnionSite::mixedTypes);

    /** A quick look. */
    static boolean mayBeIn(ScriptStatement statement) {
        if (statement.blocks().size() > 1) {
            for (Relation relation : statement.bound().relations()) {
                if (relation instanceof Relation.SetOperation union && repeatsInput(union)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether two operands start from the same table or CTE, or from subqueries. */
    private static boolean repeatsInput(Relation.SetOperation union) {
        Set<String> seen = new HashSet<>();
        return union.operands().stream()
                .flatMap(operand -> operand instanceof Relation.Block block
                        ? FromClause.parts(block).stream().limit(1)
                        : Stream.empty())
                .anyMatch(first -> !seen.add(
                        first instanceof Relation.Scan scan
                                ? scan.name().toString()
                                : first instanceof Relation.Nested nested
                                                && nested.syntax() instanceof FromItem.TableReference table
                                        ? table.name().key()
                                        : ""));
    }

    /** Of the operands that are wanted, those of one {@code kind} go together. */
    static List<UnionSite> in(ScriptStatement statement, Predicate<Subplan> isWanted, Function<Subplan, List<?>> kind) {
        Set<Relation> written = Collections.newSetFromMap(new IdentityHashMap<>());
        written.addAll(statement.blocks());
        List<UnionSite> sites = new ArrayList<>();
        for (Relation relation : statement.bound().relations()) {
            if (relation instanceof Relation.SetOperation union && isUnionAll(union) && repeatsInput(union)) {
                List<Query> syntax = operandsOf(union);
                List<Subplan> candidates = IntStream.range(0, syntax.size())
                        .filter(i -> isOneSelect(syntax.get(i))
                                && written.contains(union.operands().get(i)))
                        .mapToObj(i -> Subplan.of(statement.properties(), (Relation.Block)
                                union.operands().get(i)))
                        .flatMap(Optional::stream)
                        .filter(isWanted)
                        .toList();
                Fusion.groups(candidates, Function.identity(), kind)
                        .forEach(members -> sites.add(new UnionSite(union, new Fusion(statement, members))));
            }
        }
        // The relations come from the top down.
        Collections.reverse(sites);
        return sites;
    }

    private static List<Query> operandsOf(Relation.SetOperation union) {
        return Stream.concat(
                        Stream.of(union.syntax().first()),
                        union.syntax().steps().stream().map(Query.SetOperation.Step::operand))
                .toList();
    }

    private static boolean isUnionAll(Relation.SetOperation union) {
        return union.syntax().isUnion()
                && union.syntax().steps().stream().allMatch(Query.SetOperation.Step::all)
                && union.operands().stream()
                        .allMatch(operand -> operand.columns().isOpen()
                                || operand.columns().known().size()
                                        == union.columns().known().size());
    }

    private static boolean isOneSelect(Query query) {
        return query instanceof Select
                || (query instanceof Query.Parenthesized outer
                        && outer.arrangement().isEmpty()
                        && isOneSelect(outer.inner()));
    }

    int width() {
        return fusion.member(0).items().size();
    }

    Expression item(int member, int position) {
        return fusion.member(member).items().get(position);
    }

    Span span() {
        return fusion.member(0).select().span();
    }

    FusionChange replacedBy(NewQuery.Block query) {
        return new FusionChange.MergeOperands(
                union, fusion.members().stream().map(Subplan::block).toList(), query);
    }

    /** Whether the members' values in a column need no conversion to meet. */
    boolean hasOneType(int position) {
        return typesAt(position).size() <= 1;
    }

    private boolean isSortedByNames() {
        return union.arrangement().keys().stream()
                .allMatch(key -> key instanceof Expression.Identifier || key instanceof Expression.Literal);
    }

    /**
     * A CASE takes the place of the union, and must give its values the same type. It does for one type, and for two unless a
     * further operand has a third: a number that becomes a double first, and then a string, is spelt in another way.
     */
    private Optional<String> mixedTypes() {
        return IntStream.range(0, width())
                .filter(position -> !hasOneType(position) && !meetAlike(position))
                .mapToObj(
                        position -> "the union's branches may differ in the type of "
                                + Excerpt.of(fusion.statement(), item(0, position))
                                + ", which the rewrite's CASE could convert differently; give the DDL with --schema, or add a cast")
                .findFirst();
    }

    private boolean meetAlike(int position) {
        ValueTypes types = new ValueTypes(fusion.statement());
        boolean areIntegers = fusion.indexes()
                .mapToObj(member -> item(member, position))
                .allMatch(item -> Conditions.isNull(item) || types.isInteger(item));
        if (fusion.size() < union.operands().size()) {
            return areIntegers && isIntegerInAll(position);
        }
        return areIntegers
                || (typesAt(position).size() == 2
                        && !fusion.statement().settings().target().dialect().hasHiveExpressions());
    }

    private boolean isIntegerInAll(int position) {
        RoughTypes types = fusion.statement().properties().types();
        return union.operands().stream()
                .map(Relation.Result::columns)
                .allMatch(columns -> !columns.isOpen()
                        && Set.of(Family.INTEGER, Family.NULL)
                                .contains(
                                        types.of(columns.known().get(position)).family()));
    }

    private Set<String> typesAt(int position) {
        ValueTypes types = new ValueTypes(fusion.statement());
        return fusion.members().stream()
                .filter(member -> !Conditions.isNull(member.items().get(position)))
                .map(member -> types.of(member.items().get(position))
                        .orElseGet(() -> member.signature().of(member.items().get(position))))
                .collect(toSet());
    }
}
