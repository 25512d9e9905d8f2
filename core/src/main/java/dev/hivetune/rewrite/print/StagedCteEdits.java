package dev.hivetune.rewrite.print;

import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.StatementEdits;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.FromItem;
import java.util.ArrayList;
import java.util.List;

/** Moves a CTE into a temporary table, which its readers know under the names that they had for it. */
record StagedCteEdits(ScriptStatement statement, QueryChange.StageCte change) {
    List<Edit> edits() {
        Source source = statement.source();
        StatementEdits around = new StatementEdits(source, statement.syntax().span());
        Style style = around.style();
        String name = StagingEdits.freeName(change.table().name().key(), statement);
        List<Edit> edits = new ArrayList<>(CteRemoval.without(statement.bound(), change.unread()));
        for (FromItem.TableReference reader : change.readers()) {
            Span old = reader.name().span();
            edits.add(new Edit(old, reader.alias().isPresent() ? name : name + " " + source.text(old)));
        }
        Sql query = query(style);
        List<Edit> withQuery = new ArrayList<>(edits);
        withQuery.add(around.before(List.of(query)));
        List<Sql> lines = new ArrayList<>(Comments.droppedBy(source, withQuery));
        lines.add(query);
        edits.add(around.before(List.of(StagingEdits.creation(name, Sql.stack(lines), style))));
        edits.add(around.after(List.of(style.sql("drop table ?", Sql.of(name)))));
        return edits;
    }

    private Sql query(Style style) {
        Sql own = Sql.copy(statement.source(), change.table().query().span());
        List<Sql> needed = change.needed().stream()
                .map(table -> Sql.copy(statement.source(), table.span()))
                .toList();
        return needed.isEmpty() ? own : Sql.stack(List.of(style.sql("with"), Sql.column(needed), own));
    }
}
