package dev.hivetune.rules.fusion;

import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Operands with the same keys: one grouping computes all their aggregates, and each group then gives a row for each operand that has it. */
final class UnpivotedGroups {
    private UnpivotedGroups() {}

    static boolean hasSameKeys(Fusion fusion) {
        return fusion.members().stream()
                        .map(member -> member.keys().keySet())
                        .distinct()
                        .count()
                == 1;
    }

    static Candidate of(UnionSite site) {
        Fusion fusion = site.fusion();
        FusedGroups groups = new FusedGroups(fusion);
        FusedColumns columns = new FusedColumns(fusion);
        Unpivot unpivot = new Unpivot(site);
        BiFunction<Integer, Expression, NewExpression> value = (member, expression) -> groups.afterGrouping(
                member, expression, columns::key, call -> columns.aggregate(member, call, call.name()));
        List<NewQuery.Item> items = IntStream.range(0, site.width())
                .mapToObj(position ->
                        unpivot.item(position, member -> value.apply(member, site.item(member, position))))
                .map(NewQuery.Item::of)
                .toList();
        IntFunction<List<NewExpression>> yields = member -> Stream.concat(
                        columns.hasRows(member).stream(),
                        fusion
                                .member(member)
                                .select()
                                .having()
                                .map(having -> value.apply(member, having.expression()))
                                .stream())
                .toList();
        return Candidate.of(
                "one pass over " + fusion.subject() + " for " + fusion.size() + " aggregates",
                site.replacedBy(unpivot.select(items, columns, "totals", yields)));
    }
}
