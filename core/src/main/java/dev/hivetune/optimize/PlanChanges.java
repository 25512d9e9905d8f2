package dev.hivetune.optimize;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.target.PlanChange;
import dev.hivetune.target.hive.hazard.HiveHazards;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says what a rewrite does to each statement that it touches, and asks the target's hazards about that. */
final class PlanChanges {
    /** These let an insert run or stop it, and have no say in its plan. */
    private static final Pattern GUARD = Pattern.compile("hive\\.exec\\.(max\\.)?dynamic\\.partition.*|hivevar:.*");

    private PlanChanges() {}

    static Optional<String> hazardTo(Finding.Rewrite rewrite) {
        return of(rewrite).stream()
                .flatMap(change -> HiveHazards.ALL.stream().flatMap(hazard -> hazard.reasonAgainst(change).stream()))
                .findFirst();
    }

    private static List<PlanChange> of(Finding.Rewrite rewrite) {
        Extent extent = rewrite.extent();
        Supplier<Set<String>> keywords = new Lazy<>(() -> addedKeywords(extent.source(), rewrite.edits()));
        if (extent instanceof Extent.Block one) {
            return List.of(new PlanChange(
                    one.statement().properties(), List.of(one.block()), List.of(), List.of(), keywords, List.of()));
        }
        EditedRange range = EditedRange.of(extent.first(), extent.span(), rewrite.edits());
        if (extent instanceof Extent.SettingsOf settings) {
            ScriptStatement statement = settings.statement();
            List<Relation.Block> all =
                    statement.bound().results().stream().flatMap(Blocks::in).toList();
            List<String> keys = range.addedSettings().stream()
                    .filter(GUARD.asMatchPredicate().negate())
                    .toList();
            return keys.isEmpty()
                    ? List.of()
                    : List.of(new PlanChange(statement.properties(), all, List.of(), keys, keywords, List.of()));
        }
        List<RoughType> copied = range.addedTables().stream()
                .flatMap(creation -> creation.results().get(0).columns().known().stream()
                        .map(new PlanProperties(creation, extent.first()::find).types()::of))
                .toList();
        return ((Extent.Statements) extent)
                .edited().stream()
                        .map(statement -> ofText(statement, rewrite.edits(), keywords, copied))
                        .toList();
    }

    /** What a block reads is planned together with it, so the blocks around an edit change too. */
    private static PlanChange ofText(
            ScriptStatement statement, Edits edits, Supplier<Set<String>> keywords, List<RoughType> copied) {
        List<Span> places = edits.list().stream()
                .map(Edit::span)
                .filter(statement.syntax().span()::contains)
                .toList();
        List<Relation.Block> blocks = statement.blocks().stream()
                .filter(block -> places.stream().anyMatch(place -> holds(block, place)))
                .toList();
        List<Relation.Join> joins = blocks.stream()
                .flatMap(block -> FromClause.joins(block).stream())
                .filter(join -> places.stream().anyMatch(join.syntax().span()::overlaps))
                .toList();
        return new PlanChange(statement.properties(), blocks, joins, List.of(), keywords, copied);
    }

    /** The FROM clause of a multi-insert lies outside its blocks. */
    private static boolean holds(Relation.Block block, Span span) {
        return block.syntax().span().contains(span)
                || block.syntax()
                        .from()
                        .filter(from -> from.span().contains(span))
                        .isPresent();
    }

    private static Set<String> addedKeywords(Source source, Edits edits) {
        Map<String, Integer> growth = new HashMap<>();
        for (Edit edit : edits.list()) {
            keywordsIn(edit.replacement()).forEach(keyword -> growth.merge(keyword, 1, Integer::sum));
            keywordsIn(source.text(edit.span())).forEach(keyword -> growth.merge(keyword, -1, Integer::sum));
        }
        growth.values().removeIf(count -> count <= 0);
        return growth.keySet();
    }

    private static Stream<String> keywordsIn(String text) {
        Source source = new Source("edit", text);
        return Lexeme.in(source, new Span(0, text.length())).stream()
                .filter(lexeme -> lexeme.kind() == Lexeme.Kind.KEYWORD)
                .map(lexeme -> source.text(lexeme.span()).toLowerCase(Locale.ROOT));
    }
}
