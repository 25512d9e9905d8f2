package dev.hivetune.verify.table;

/** The types to give columns that have no DDL. A rewrite that is to hold for any types is tried under each. */
public enum AssumedTypes {
    NATURAL("bigint", "string"),
    DECIMALS("decimal(10,2)", "int"),
    DOUBLES("double", "varchar(40)");

    private final String number;
    private final String other;

    AssumedTypes(String number, String other) {
        this.number = number;
        this.other = other;
    }

    String of(TypeHint usage) {
        return switch (usage) {
            case ANY -> other;
            case TEXT -> "string";
            case NUMBER -> number;
            case DAYS -> "int";
            case MOMENT -> "timestamp";
            case CONDITION -> "boolean";
            case LIST -> "array<string>";
            case MAP -> "map<string,string>";
        };
    }
}
