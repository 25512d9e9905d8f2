package dev.hivetune.sharing;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.WrittenRelations;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A piece of one statement that a table could stand in for. */
sealed interface SharedWork permits SharedQuery, SharedJoin {
    /** Hints of these kinds name no table, and say how the result is written. */
    Pattern LAYOUT_HINT =
            Pattern.compile("(?i)[\\s/*+]*(?:repartition|coalesce|rebalance)\\s*\\(\\s*\\d*\\s*\\)[\\s*/]*");

    ScriptStatement statement();

    /** For a message. */
    String noun();

    /** Equal for pieces that one table can serve. */
    String signature();

    /** The query that changes. It is compared on its own. */
    Relation.Result query();

    /** The text that goes. */
    Span span();

    /** Plans the table from this piece's text. {@code readers} have its signature, and it is the first of them. */
    SharedTable tableFor(List<SharedWork> readers, TableName name);

    /** Those that make the statement read the table. */
    List<Edit> editsFor(SharedTable table);

    /** In a statement whose script writes these tables. */
    static List<SharedWork> in(ScriptStatement statement, Set<TableName> writtenByScript) {
        WorkSignatures signatures = new WorkSignatures(statement);
        Portability portability = new Portability(statement, writtenByScript);
        List<SharedWork> found = new ArrayList<>();
        for (Relation relation : WrittenRelations.below(statement.bound().results())) {
            if (relation instanceof Relation.Result query && standsAlone(query, statement)) {
                SharedQuery.of(statement, query, signatures, portability).ifPresent(found::add);
                SharedJoin.of(statement, query, signatures, portability).ifPresent(found::add);
            }
        }
        return found;
    }

    /** In {@code FROM t SELECT x}, a block's text may not hold its own FROM clause. A name that is not found cannot be moved. */
    private static boolean standsAlone(Relation.Result query, ScriptStatement statement) {
        return !(query instanceof Relation.Block block
                        && block.syntax()
                                .from()
                                .filter(from -> from.span().start()
                                        < block.syntax().projection().span().start())
                                .isPresent())
                && statement.bindings().problems().stream().map(Problem::span).noneMatch(query.span()::contains)
                && new StatementText(statement)
                        .neededBy(List.of(query), query.span())
                        .isPresent();
    }

    /** Whether the query fills a table by position, so that nobody sees its names. */
    default boolean isInserted() {
        return statement().bound().fillsTablesByPosition()
                && statement().bound().results().stream()
                        .map(Relation.Result::span)
                        .anyMatch(query().span()::equals);
    }

    /** Those from outside that the query reads. */
    default List<Query.Cte> ctes() {
        return new StatementText(statement())
                .neededBy(List.of(query()), query().span())
                .orElseThrow();
    }

    /** The query with the CTEs that it needs, after some edits. */
    default String standaloneText(List<Edit> edits) {
        StatementText text = new StatementText(statement());
        Span span = query().span();
        return text.with(ctes(), edits) + text.edited(span, edits);
    }
}
