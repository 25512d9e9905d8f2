package dev.hivetune.catalog;

/** A table's full name, in lower case. */
public record TableName(String database, String name) {
    @Override
    public String toString() {
        return database + "." + name;
    }
}
