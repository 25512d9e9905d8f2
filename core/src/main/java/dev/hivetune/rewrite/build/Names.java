package dev.hivetune.rewrite.build;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Name;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Quotes identifiers, and finds ones that are not taken. */
public final class Names {

    /** Some version of Hive reserves these, though our grammar takes them for names. A test asks the servers. */
    private static final Set<String> RESERVED = Set.of("""
            application authorization bigint binary boolean char commit conf cursor ddl dec decimal delete double fetch
            float grant import int integer less merge more none numeric older only partialscan pkfk_join prepare
            procedure reads real revoke rollback smallint start than trigger user varchar
            """.strip().split("\\s+"));

    private Names() {}

    /** Whether a query can give a lower-case name to a column. A leading underscore, or two in a row, mark Hive's own names. */
    public static boolean isUsable(String name) {
        return name.matches("(?!.*__)[a-z]\\w*");
    }

    /** A column's name from the catalog, in backticks where it needs them or might. */
    public static Sql written(String name) {
        boolean bare = name.matches("[a-z][a-z0-9_]*")
                && !RESERVED.contains(name)
                && Lexeme.in(new Source(name, name), new Span(0, name.length()))
                                .get(0)
                                .kind()
                        != Lexeme.Kind.KEYWORD;
        return Sql.of(bare ? name : Name.quoted(name));
    }

    /** A stem, with a number if need be, that is not taken. */
    public static String fresh(String stem, Predicate<String> isTaken) {
        String name = stem;
        for (int number = 2; isTaken.test(name); number++) {
            name = stem + "_" + number;
        }
        return name;
    }

    /** A lower-case stem, with a number if need be, that is nowhere in a script. */
    public static String absentFrom(Source source, String stem) {
        return fresh(stem, source.text().toLowerCase(Locale.ROOT)::contains);
    }

    /** Whether a name that was handed out is, to Hive, the same as one of the user's. */
    public static boolean spells(Sql given, Name name) {
        return given.lines().get(0).replace("`", "").equalsIgnoreCase(name.text());
    }
}
