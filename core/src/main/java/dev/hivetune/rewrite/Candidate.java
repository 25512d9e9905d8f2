package dev.hivetune.rewrite;

import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Another form of a statement with the same answers.
 *
 * @param effect what it does differently, for the user
 * @param block if present, nothing else is edited and its FROM clause stays whole, so the gate can try it on any input
 * @param assumptions the facts about the rest of the statement that the block's new form rests on
 */
public record Candidate(
        String effect, List<QueryChange> changes, Optional<Relation.Block> block, List<String> assumptions)
        implements Offer {
    public static Candidate of(String effect, QueryChange... changes) {
        return new Candidate(effect, List.of(changes), Optional.empty(), List.of());
    }

    public Extent extentIn(ScriptStatement statement) {
        if (block.isPresent()) {
            return new Extent.Block(statement, block.get(), assumptions);
        }
        if (changes.stream().allMatch(QueryChange.SetForStatement.class::isInstance)) {
            return new Extent.SettingsOf(statement);
        }
        Stream<ScriptStatement> staged = changes.stream()
                .flatMap(change ->
                        change instanceof QueryChange.StageTable stage ? stage.scans().stream() : Stream.empty())
                .map(QueryChange.StagedScan::statement);
        return new Extent.Statements(
                Stream.concat(Stream.of(statement), staged).distinct().toList());
    }
}
