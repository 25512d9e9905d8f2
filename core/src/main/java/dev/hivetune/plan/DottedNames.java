package dev.hivetune.plan;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;

/** {@code `db.table`} in one pair of backticks, as SHOW CREATE TABLE prints it on Hive 2. */
public final class DottedNames {
    public static final String REFUSAL = "a dot cannot stand inside the backticks of a table's name";

    private DottedNames() {}

    /** The parser splits such a name, and gives both parts the span of the whole. */
    public static boolean isRefused(QualifiedName name, Dialect dialect) {
        return !dialect.splitsDottedNames()
                && name.span().end() > name.span().start()
                && name.database()
                        .filter(database -> database.span().equals(name.name().span()))
                        .isPresent();
    }

    public static String respelt(QualifiedName name) {
        return name.database()
                        .map(database -> Name.quoted(database.text()) + ".")
                        .orElse("")
                + Name.quoted(name.name().text());
    }
}
