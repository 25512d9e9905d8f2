package dev.hivetune.rewrite;

import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.List;

/** Finds what a rule matches on in a statement, such as an aggregate or a join. */
public interface Shape<S> {
    /** Each after those inside it. */
    List<S> in(ScriptStatement statement);
}
