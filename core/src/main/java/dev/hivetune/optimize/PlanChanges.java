package dev.hivetune.optimize;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rules.Extent;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.target.PlanChange;
import dev.hivetune.target.hive.HiveHazards;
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
            return List.of(new PlanChange(one.statement().properties(), List.of(one.block()), keywords, List.of()));
        }
        EditedRange range = EditedRange.of(extent.first(), extent.span(), rewrite.edits());
        if (extent instanceof Extent.SettingsOf settings) {
            ScriptStatement statement = settings.statement();
            List<Relation.Block> all =
                    statement.bound().results().stream().flatMap(Blocks::in).toList();
            return range.addedSettings().stream().allMatch(GUARD.asMatchPredicate())
                    ? List.of()
                    : List.of(new PlanChange(statement.properties(), all, keywords, List.of()));
        }
        List<RoughType> copied = range.addedTables().stream()
                .flatMap(creation -> creation.results().get(0).columns().known().stream()
                        .map(new PlanProperties(creation).types()::of))
                .toList();
        return ((Extent.Statements) extent)
                .edited().stream()
                        .map(statement -> new PlanChange(
                                statement.properties(), editedBlocks(statement, rewrite.edits()), keywords, copied))
                        .toList();
    }

    /** Those that hold an edit. What a block reads is planned together with it, so the ones around count too. */
    private static List<Relation.Block> editedBlocks(ScriptStatement statement, Edits edits) {
        List<Edit> own = edits.list().stream()
                .filter(edit -> statement.syntax().span().contains(edit.span()))
                .toList();
        return statement.blocks().stream()
                .filter(block -> own.stream().anyMatch(edit -> holds(block, edit.span())))
                .toList();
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
