package dev.hivetune.rewrite.print;

import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** Gives each new column a name that says what it holds, and that no other has. */
final class ColumnNames {

    private final Source source;
    private final BiPredicate<String, NewColumn> isAvoided;
    private final Map<NewColumn, Sql> given = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** {@code isAvoided} gets a name in lower case, and the column that would have it. */
    ColumnNames(Source source, BiPredicate<String, NewColumn> isAvoided) {
        this.source = source;
        this.isAvoided = isAvoided;
    }

    /** For columns that will stand beside any of the user's. */
    static ColumnNames absentFrom(Source source) {
        Lazy<String> text = new Lazy<>(() -> source.text().toLowerCase(Locale.ROOT));
        return new ColumnNames(source, (name, column) -> text.get().contains(name));
    }

    Sql of(NewColumn column) {
        return given.computeIfAbsent(column, first -> reused(column).orElseGet(() -> invented(column)));
    }

    /** Whether a column's name is, to Hive, the same as one of the user's. */
    boolean spells(NewColumn column, Name name) {
        return Names.spells(of(column), name);
    }

    /** In the user's own spelling. A name that only the catalog has stands nowhere in the text. */
    Sql spelling(Name name) {
        return name.span().end() > name.span().start() ? Sql.of(source.text(name.span())) : Names.written(name.text());
    }

    private Optional<Sql> reused(NewColumn column) {
        Optional<Name> free = column.own()
                .filter(name -> !Placeholders.occurIn(name.text())
                        && !name.text().contains("__")
                        && !name.text().startsWith("_"))
                .filter(name -> !isTaken(name.key(), column));
        free.ifPresent(name -> taken.add(name.key()));
        return free.map(this::spelling);
    }

    /** No keyword has the shape {@code stem_role}. */
    private Sql invented(NewColumn column) {
        String stem = column.stem()
                .map(Name::key)
                .filter(text -> Names.isUsable(text + "_"))
                .orElse(column.fallback());
        String name = Names.fresh(stem + "_" + column.role(), wanted -> isTaken(wanted, column));
        taken.add(name);
        return Sql.of(name);
    }

    private boolean isTaken(String name, NewColumn column) {
        return taken.contains(name) || isAvoided.test(name, column);
    }
}
