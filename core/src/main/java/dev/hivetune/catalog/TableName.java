package dev.hivetune.catalog;

import dev.hivetune.syntax.tree.Name;

/** A table's full name, in lower case. */
public record TableName(String database, String name) {
    public static final String DEFAULT_DATABASE = "default";

    /** As HiveQL. */
    public String quoted() {
        return Name.quoted(database) + "." + Name.quoted(name);
    }

    @Override
    public String toString() {
        return database + "." + name;
    }
}
