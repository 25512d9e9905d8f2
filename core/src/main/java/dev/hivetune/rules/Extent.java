package dev.hivetune.rules;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;

/** What a rewrite changes, and so what must be compared before it is printed. */
public sealed interface Extent {
    /** No other rewrite of the same round may touch it. */
    Span span();

    Source source();

    /** One query block, which is compared on its own. */
    record Block(BoundStatement statement, Relation.Block block) implements Extent {
        @Override
        public Span span() {
            return block.syntax().span();
        }

        @Override
        public Source source() {
            return statement.source();
        }
    }

    /** The statements from one to another, which are compared as a script. Statements may be added at both ends. */
    record Statements(ScriptStatement first, ScriptStatement last) implements Extent {
        @Override
        public Span span() {
            return first.syntax().span().through(last.syntax().span());
        }

        @Override
        public Source source() {
            return first.source();
        }
    }

    /** The settings around one statement, whose own text stays as it is. */
    record SettingsOf(ScriptStatement statement) implements Extent {
        @Override
        public Span span() {
            return statement.syntax().span();
        }

        @Override
        public Source source() {
            return statement.source();
        }
    }
}
