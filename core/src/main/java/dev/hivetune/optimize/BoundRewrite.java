package dev.hivetune.optimize;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A rewrite's statements as written, and printed and bound again.
 *
 * @param kept those of {@code after} that the rewrite did not add, one for each of {@code before}
 */
record BoundRewrite(
        Extent extent,
        Edits edits,
        List<ScriptStatement> before,
        List<ScriptStatement> after,
        List<ScriptStatement> kept) {
    /** Past this product of its length and its blocks, a statement would be read again for the square of its size. */
    private static final long LARGEST_READ_WHOLE = 2_000_000;

    /** The statements that all the rewrites of an extent are compared with. */
    static List<ScriptStatement> asWritten(Extent extent) {
        Span scope = scopeOf(extent);
        return scope.equals(extent.first().syntax().span())
                ? List.of(extent.first())
                : bind(extent.source().text(scope), extent.first());
    }

    /** Empty if the new text does not parse. */
    static Optional<BoundRewrite> of(Extent extent, Edits edits, List<ScriptStatement> asWritten) {
        Span hull = edits.hull(scopeOf(extent));
        List<ScriptStatement> after = bind(edits.applyTo(extent.source(), hull), extent.first());
        List<ScriptStatement> kept = after.stream()
                .filter(statement -> edits.offsetBefore(
                                hull.start() + statement.syntax().span().start())
                        < edits.offsetBefore(
                                hull.start() + statement.syntax().span().end()))
                .toList();
        return after.stream().anyMatch(statement -> statement.syntax() instanceof Statement.Unparsed) || kept.isEmpty()
                ? Optional.empty()
                : Optional.of(new BoundRewrite(extent, edits, asWritten, after, kept));
    }

    static List<BoundStatement> plans(List<ScriptStatement> statements) {
        return statements.stream().map(ScriptStatement::bound).toList();
    }

    Stream<ScriptStatement> added() {
        return after.stream().filter(statement -> !kept.contains(statement));
    }

    /** The places in the new text of the blocks that the old did not have, layout aside. */
    List<Span> changedBlocks() {
        Set<String> old = before.stream()
                .flatMap(statement -> statement.blocks().stream().map(block -> ownClauses(block, statement)))
                .collect(toSet());
        return kept.stream()
                .flatMap(statement ->
                        statement.blocks().stream().filter(block -> !old.contains(ownClauses(block, statement))))
                .map(block -> block.syntax().span())
                .toList();
    }

    private static String ownClauses(Relation.Block block, ScriptStatement statement) {
        Select select = block.syntax();
        return Excerpt.whole(statement.source(), select.projection().span())
                + select.groupBy()
                        .map(groupBy -> Excerpt.whole(statement.source(), groupBy.span()))
                        .orElse("");
    }

    private static Span scopeOf(Extent extent) {
        if (!(extent instanceof Extent.Block one)) {
            return extent.span();
        }
        Span whole = one.statement().syntax().span();
        return (long) (whole.end() - whole.start()) * one.statement().blocks().size() > LARGEST_READ_WHOLE
                ? one.span()
                : whole;
    }

    private static List<ScriptStatement> bind(String text, ScriptStatement first) {
        Catalog session = first.catalog();
        List<ScriptStatement> statements = new ArrayList<>();
        BoundScript.inParts(
                ScriptParser.parse(new Source(first.source().name(), text)),
                session.withTables(session::find),
                first.statistics(),
                part -> statements.addAll(part.statements()));
        return statements;
    }
}
