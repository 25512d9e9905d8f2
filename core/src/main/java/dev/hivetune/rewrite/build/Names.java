package dev.hivetune.rewrite.build;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Name;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Hands out column names that say what they hold and differ from one another. */
public final class Names {
    /** Two underscores in a row mark Hive's virtual columns, whose names a query cannot give. */
    private static final Pattern PLAIN = Pattern.compile("(?!.*__)[A-Za-z][A-Za-z0-9_]*");

    /** Some version of Hive reserves these, though our grammar takes them for names. A test asks the servers. */
    private static final Set<String> RESERVED = Set.of("""
            application authorization bigint binary boolean char commit conf cursor ddl dec decimal delete double fetch
            float grant import int integer less merge more none numeric older only partialscan pkfk_join prepare
            procedure reads real revoke rollback smallint start than trigger user varchar
            """.strip().split("\\s+"));

    private final Source source;
    private final Set<String> taken;

    public Names(Source source, Set<String> avoided) {
        this.source = source;
        this.taken = new HashSet<>(avoided);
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

    /** The user's own name in the user's own spelling, if nothing has it yet. */
    public Optional<Sql> reuse(Name name) {
        boolean usable = !Placeholders.occurIn(name.text())
                && !name.text().contains("__")
                && !name.text().startsWith("_");
        return usable && taken.add(name.key()) ? Optional.of(Sql.of(source.text(name.span()))) : Optional.empty();
    }

    /** Like {@link #reuse}, for a name that was avoided for this very column's sake. */
    public Optional<Sql> claim(Name name) {
        taken.remove(name.key());
        Optional<Sql> claimed = reuse(name);
        taken.add(name.key());
        return claimed;
    }

    /** {@code stem_role}, with a number if need be. No keyword has that shape. */
    public Sql invent(Optional<Name> stem, String fallback, String role) {
        String base = stem.map(Name::key)
                        .filter(text -> PLAIN.matcher(text + "_").matches())
                        .orElse(fallback) + "_" + role;
        String name = base;
        for (int number = 2; !taken.add(name); number++) {
            name = base + "_" + number;
        }
        return Sql.of(name);
    }
}
