package dev.hivetune.rewrite;

import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;

/** What a rewrite changes, and so what must be compared before it is printed. */
public sealed interface Extent {
    /** No other rewrite of the same round may touch it. */
    Span span();

    ScriptStatement first();

    default Source source() {
        return first().source();
    }

    /** One query block. It is compared on its own, or in its statement if it rests on {@code assumptions} about that. */
    record Block(ScriptStatement statement, Relation.Block block, List<String> assumptions) implements Extent {
        @Override
        public Span span() {
            return block.syntax().span();
        }

        @Override
        public ScriptStatement first() {
            return statement;
        }
    }

    /**
     * The statements from the first that is edited to the last, which are compared as a script. Statements may be added
     * at both ends.
     */
    record Statements(List<ScriptStatement> edited) implements Extent {
        @Override
        public Span span() {
            return first().syntax()
                    .span()
                    .through(edited.get(edited.size() - 1).syntax().span());
        }

        @Override
        public ScriptStatement first() {
            return edited.get(0);
        }
    }

    /** The settings around one statement, whose own text stays as it is. */
    record SettingsOf(ScriptStatement statement) implements Extent {
        @Override
        public Span span() {
            return statement.syntax().span();
        }

        @Override
        public ScriptStatement first() {
            return statement;
        }
    }
}
