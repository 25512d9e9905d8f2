package dev.hivetune.plan;

import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;

/** One column of one relation. Two uses of a table have different columns, so columns compare by identity. */
public final class Column {
    private final String name;
    private final Origin origin;

    Column(String name, Origin origin) {
        this.name = name;
        this.origin = origin;
    }

    /** In lower case. */
    public String name() {
        return name;
    }

    public Origin origin() {
        return origin;
    }

    /** The select item's expression, if one computes this column. */
    public Optional<Expression> definition() {
        return origin instanceof Origin.Computed computed ? Optional.of(computed.expression()) : Optional.empty();
    }

    public boolean isPartitionKey() {
        return origin instanceof Origin.Stored stored && stored.partitionKey();
    }

    /** This column as the next query up sees it. */
    Column passedAs(String newName) {
        return new Column(newName, new Origin.Passed(List.of(this)));
    }

    @Override
    public String toString() {
        return name;
    }
}
