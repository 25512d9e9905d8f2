package dev.hivetune.rules.fusion;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.shape.CommonTables;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.fusion.AggregateJoin.Side;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.FromItem.Join.Kind;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds each {@link AggregateJoin} of a statement. */
final class AggregateJoinFinder {
    private final ScriptStatement statement;
    private final Bindings bindings;
    private final CommonTables commonTables;
    private final Lazy<IdentityHashMap<Relation, Integer>> readers = new Lazy<>(this::countReaders);

    AggregateJoinFinder(ScriptStatement statement) {
        this.statement = statement;
        this.bindings = statement.bindings();
        this.commonTables = CommonTables.of(statement.bound());
    }

    /** A quick look. */
    static boolean mayBeIn(Relation.Block block, Functions functions) {
        return Blocks.hasJoin(block)
                && FromClause.parts(block).stream()
                                .filter(part -> isAggregate(part, functions))
                                .count()
                        > 1;
    }

    private static boolean isAggregate(Relation part, Functions functions) {
        return part instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block inner
                && (inner.syntax().projection().distinct() || Blocks.aggregates(inner, functions));
    }

    List<AggregateJoin> all() {
        return statement.blocks().stream()
                .filter(block -> mayBeIn(block, statement.functions())
                        && block.syntax().from().filter(Select.From::shared).isEmpty())
                .flatMap(block -> in(block).stream())
                .toList();
    }

    private List<AggregateJoin> in(Relation.Block block) {
        List<Relation.Join> chain = chainOf(block);
        List<Side> candidates = new ArrayList<>();
        sideOf(chain.get(0).left(), Optional.empty()).ifPresent(candidates::add);
        chain.forEach(join -> sideOf(join.right(), Optional.of(join)).ifPresent(candidates::add));
        List<AggregateJoin> found = new ArrayList<>();
        for (List<Side> group : Fusion.groups(
                candidates, Side::subplan, side -> List.of(side.subplan().keys().keySet()))) {
            List<Side> rest = new ArrayList<>(group);
            while (rest.size() > 1) {
                List<Side> sides = joinedWithFirst(rest, chain);
                if (sides.size() > 1) {
                    found.add(new AggregateJoin(
                            block,
                            new Fusion(
                                    statement,
                                    sides.stream().map(Side::subplan).toList(),
                                    side -> FromClause.alias(sides.get(side).source())),
                            sides));
                }
                rest.removeIf(side -> sides.stream()
                        .anyMatch(taken -> taken.source()
                                .syntax()
                                .span()
                                .equals(side.source().syntax().span())));
            }
        }
        return found;
    }

    /** From the left. */
    private static List<Relation.Join> chainOf(Relation.Block block) {
        Relation from = block.from().orElseThrow();
        while (from instanceof Relation.Lateral lateral) {
            from = lateral.input();
        }
        List<Relation.Join> chain = new ArrayList<>();
        while (from instanceof Relation.Join join) {
            chain.add(join);
            from = join.left();
        }
        Collections.reverse(chain);
        return chain;
    }

    private Optional<Side> sideOf(Relation part, Optional<Relation.Join> join) {
        if (!(isAggregate(part, statement.functions())
                && part instanceof Relation.Nested nested
                && isItsOnlyReader(nested))) {
            return Optional.empty();
        }
        return Subplan.of(statement.properties(), (Relation.Block) nested.query())
                .filter(subplan -> subplan.aggregates() && !nested.columns().hasRepeats())
                .map(subplan -> new Side(nested, subplan, join, Set.of(), false));
    }

    private boolean isItsOnlyReader(Relation.Nested nested) {
        if (nested.syntax() instanceof FromItem.Derived derived) {
            return derived.columns().isEmpty() && derived.query() instanceof Select;
        }
        return nested.syntax() instanceof FromItem.TableReference table
                && table.sample().isEmpty()
                && commonTables.readBy(nested).isPresent()
                && readers.get().getOrDefault(nested.query(), 0) == 1;
    }

    /** With those in a CTE that nothing reads, which must still compile. */
    private IdentityHashMap<Relation, Integer> countReaders() {
        IdentityHashMap<Relation, Integer> counts = new IdentityHashMap<>();
        for (Relation.Block block : statement.blocks()) {
            for (Relation part : FromClause.parts(block)) {
                for (Relation source : part instanceof Relation.Special ? part.inputs() : List.of(part)) {
                    if (source instanceof Relation.Nested nested) {
                        counts.merge(nested.query(), 1, Integer::sum);
                    }
                }
            }
        }
        return counts;
    }

    private List<Side> joinedWithFirst(List<Side> candidates, List<Relation.Join> chain) {
        List<Side> sides = new ArrayList<>(List.of(candidates.get(0)));
        for (Side next : candidates.subList(1, candidates.size())) {
            Optional<Side> tied = next.kind() == Kind.FULL
                    ? inFullJoin(next, sides, chain)
                    : canMoveUp(next, sides, chain) ? tied(next, sides) : Optional.empty();
            tied.ifPresent(sides::add);
        }
        return sides;
    }

    /** Its join must give the same right after the first side's as where it stands. */
    private static boolean canMoveUp(Side next, List<Side> sides, List<Relation.Join> chain) {
        Side first = sides.get(0);
        int from = Math.max(0, positionIn(chain, first));
        int to = positionIn(chain, next);
        boolean padsNothingBefore = chain.subList(from, to + 1).stream().noneMatch(JoinSide.LEFT::isPadded);
        // After a comma, Spark lets a join see only the tables since that comma.
        boolean staysInView = chain.subList(from, to + 1).stream()
                        .noneMatch(join -> join.syntax().kind() == Kind.CROSS)
                || chain.subList(to + 1, chain.size()).stream()
                        .allMatch(join -> join.syntax().on().isEmpty());
        return padsNothingBefore
                && staysInView
                && Stream.of(first, next)
                        .allMatch(side ->
                                Set.of(Kind.INNER, Kind.CROSS, Kind.LEFT).contains(side.kind()))
                && (first.kind() != Kind.LEFT || next.kind() == Kind.LEFT)
                && (!first.subplan().isGlobal()
                        || first.kind() != Kind.LEFT
                        || first.partners().isPresent());
    }

    private static int positionIn(List<Relation.Join> chain, Side side) {
        return IntStream.range(0, chain.size())
                .filter(i -> chain.get(i).right() == side.source())
                .findFirst()
                .orElse(-1);
    }

    /** Present if each of its keys is joined on an earlier side's, or on the value that the first side's is. */
    private Optional<Side> tied(Side next, List<Side> sides) {
        Optional<Map<String, Expression>> partners = next.partners();
        if (partners.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Expression> lookups = sides.get(0).partners().orElse(Map.of());
        Set<Integer> follows = new TreeSet<>();
        boolean sharesLookup = false;
        for (Map.Entry<String, Expression> partner : partners.get().entrySet()) {
            Optional<Integer> earlier = sideWithKey(partner.getValue(), partner.getKey(), sides);
            Expression lookup = lookups.get(partner.getKey());
            if (earlier.isPresent()) {
                follows.add(earlier.get());
            } else if (lookup != null && bindings.canonical(lookup).equals(bindings.canonical(partner.getValue()))) {
                sharesLookup = true;
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(new Side(next.source(), next.subplan(), next.join(), follows, sharesLookup));
    }

    /** Full joins meet by group only if they start the clause, and each is on the key of whichever earlier side a row has. */
    private Optional<Side> inFullJoin(Side next, List<Side> sides, List<Relation.Join> chain) {
        boolean continuesThem = sides.get(0).join().isEmpty()
                && positionIn(chain, next) == sides.size() - 1
                && sides.stream().skip(1).allMatch(side -> side.kind() == Kind.FULL);
        return next.partners()
                .filter(partners -> continuesThem
                        && partners.entrySet().stream()
                                .allMatch(partner -> isKeyOfAny(partner.getValue(), partner.getKey(), sides)))
                .map(any -> next);
    }

    private boolean isKeyOfAny(Expression expression, String key, List<Side> sides) {
        List<Optional<Integer>> owners = coalesced(expression)
                .map(value -> sideWithKey(value, key, sides))
                .distinct()
                .toList();
        return owners.size() == sides.size() && owners.stream().allMatch(Optional::isPresent);
    }

    private static Stream<Expression> coalesced(Expression expression) {
        return expression.withoutParentheses() instanceof Expression.Call call && call.isCoalesce()
                ? call.arguments().stream().flatMap(AggregateJoinFinder::coalesced)
                : Stream.of(expression);
    }

    private Optional<Integer> sideWithKey(Expression expression, String key, List<Side> sides) {
        return IntStream.range(0, sides.size())
                .boxed()
                .filter(side -> bindings.column(expression)
                        .flatMap(sides.get(side)::keyOf)
                        .equals(Optional.of(key)))
                .findFirst();
    }
}
