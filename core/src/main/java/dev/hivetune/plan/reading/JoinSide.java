package dev.hivetune.plan.reading;

import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.FromItem;

/** One of a join's two inputs. */
public enum JoinSide {
    LEFT,
    RIGHT;

    public Span spanIn(Relation.Join join) {
        return (this == LEFT ? join.syntax().left() : join.syntax().right()).span();
    }

    public Relation of(Relation.Join join) {
        return this == LEFT ? join.left() : join.right();
    }

    public JoinSide other() {
        return this == LEFT ? RIGHT : LEFT;
    }

    /** Whether its rows without a partner are in the result. */
    public boolean isPreserved(Relation.Join join) {
        return switch (join.syntax().kind()) {
            case LEFT, LEFT_ANTI -> this == LEFT;
            case RIGHT -> this == RIGHT;
            case FULL -> true;
            case INNER, CROSS, LEFT_SEMI -> false;
        };
    }

    /** Whether its columns are NULL in the rows without a partner. An anti join yields none of them. */
    public boolean isPadded(Relation.Join join) {
        return other().isPreserved(join) && join.syntax().kind() != FromItem.Join.Kind.LEFT_ANTI;
    }

    /** Whether several tasks may each get a copy. None of them could say that a row has no partner, or only one. */
    public boolean canBeCopied(Relation.Join join) {
        return !isPreserved(join) && !(this == LEFT && join.syntax().kind() == FromItem.Join.Kind.LEFT_SEMI);
    }
}
