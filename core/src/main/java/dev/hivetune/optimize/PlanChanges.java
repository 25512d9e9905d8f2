package dev.hivetune.optimize;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.target.PlanChange;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says what a rewrite does to each statement that it touches, for the target's hazards. */
final class PlanChanges {
    /** These let an insert run or stop it, and have no say in its plan. */
    private static final Pattern GUARD = Pattern.compile("hive\\.exec\\.(max\\.)?dynamic\\.partition.*|hivevar:.*");

    private PlanChanges() {}

    static List<PlanChange> of(BoundRewrite rewrite) {
        List<String> settings = rewrite.added()
                .flatMap(added ->
                        added.syntax() instanceof Statement.SetVariable set ? Stream.of(set.key()) : Stream.empty())
                .filter(GUARD.asMatchPredicate().negate())
                .distinct()
                .toList();
        List<RoughType> copied = rewrite.added()
                .filter(added -> added.syntax() instanceof Statement.CreateTable && added.runsQuery())
                .flatMap(creation -> creation.bound().results().get(0).columns().known().stream()
                        .map(creation.properties().types()::of))
                .toList();
        Extent extent = rewrite.extent();
        List<PlanChange> changes = new ArrayList<>();
        for (ScriptStatement statement :
                extent instanceof Extent.Statements range ? range.edited() : List.of(extent.first())) {
            List<Span> places = rewrite.edits().list().stream()
                    .map(Edit::span)
                    .filter(statement.syntax().span()::contains)
                    .toList();
            List<Relation.Block> blocks = changedBlocks(extent, statement, places, settings);
            List<Relation.Join> joins = blocks.stream()
                    .flatMap(block -> FromClause.joins(block).stream())
                    .filter(join -> extent instanceof Extent.Statements
                            && places.stream().anyMatch(join.syntax().span()::overlaps))
                    .toList();
            int position = statement.index() - extent.first().index();
            if (!(extent instanceof Extent.SettingsOf && settings.isEmpty())) {
                changes.add(new PlanChange(
                        statement.properties(),
                        blocks,
                        joins,
                        settings,
                        rewrite.before().get(position).properties(),
                        rewrite.kept().get(position).properties(),
                        copied));
            }
        }
        return changes;
    }

    /** What a block reads is planned together with it, so the blocks around an edit change too. */
    private static List<Relation.Block> changedBlocks(
            Extent extent, ScriptStatement statement, List<Span> places, List<String> settings) {
        if (extent instanceof Extent.Block one) {
            return List.of(one.block());
        }
        return settings.isEmpty()
                ? statement.blocks().stream()
                        .filter(block -> places.stream()
                                .anyMatch(place -> holds(block, place)
                                        || place.contains(block.syntax().span())))
                        .toList()
                : Blocks.in(statement.bound().relations()).toList();
    }

    /** The FROM clause of a multi-insert lies outside its blocks. */
    private static boolean holds(Relation.Block block, Span span) {
        return block.syntax().span().contains(span)
                || block.syntax()
                        .from()
                        .filter(from -> from.span().contains(span))
                        .isPresent();
    }
}
