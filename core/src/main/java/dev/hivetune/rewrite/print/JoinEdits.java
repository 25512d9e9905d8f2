package dev.hivetune.rewrite.print;

import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import java.util.List;

/** Prints a {@link JoinChange}. */
record JoinEdits(ScriptStatement statement, ColumnNames names) {
    List<Edit> of(JoinChange change) {
        throw new Unprintable("a join cannot be changed");
    }
}
