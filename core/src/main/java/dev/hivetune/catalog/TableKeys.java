package dev.hivetune.catalog;

import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a table's definition says about its columns' values. Hive enforces none of it, so it may guide an estimate. Only
 * a key that says RELY may decide an answer. Each key is a list of column names.
 *
 * @param unique primary and unique keys, and those that the query of a CREATE TABLE AS makes
 * @param highCardinality foreign keys and bucketing columns, which have many values but may repeat them
 * @param relied the primary and unique keys that say RELY
 */
public record TableKeys(List<List<String>> unique, List<List<String>> highCardinality, List<ReliedKey> relied) {
    public static final TableKeys NONE = new TableKeys(List.of(), List.of());

    /** Unless it is {@code primary}, any number of rows may have a NULL in it. */
    public record ReliedKey(List<String> columns, boolean primary) {}

    public TableKeys(List<List<String>> unique, List<List<String>> highCardinality) {
        this(unique, highCardinality, List.of());
    }

    /** With those that a statement declares. CREATE TABLE LIKE copies no constraint, so it relies on no others. */
    TableKeys and(Statement.CreateTable create) {
        List<List<String>> allUnique = new ArrayList<>(unique);
        List<List<String>> allHighCardinality = new ArrayList<>(highCardinality);
        for (Constraint constraint : create.allConstraints()) {
            if (constraint instanceof Constraint.Key key) {
                allUnique.add(Name.keys(key.columns()));
            } else if (constraint instanceof Constraint.ForeignKey key) {
                allHighCardinality.add(Name.keys(key.columns()));
            }
        }
        create.bucketing().ifPresent(buckets -> allHighCardinality.add(Name.keys(buckets.columns())));
        return new TableKeys(
                List.copyOf(allUnique),
                List.copyOf(allHighCardinality),
                reliedAmong(create.allConstraints()).toList());
    }

    /** In doubt a key goes, since Hive makes up the names of constraints and drops them with their columns. */
    TableKeys after(Alteration alteration) {
        if (alteration instanceof Alteration.AddConstraint add) {
            return new TableKeys(
                    unique,
                    highCardinality,
                    Stream.concat(relied.stream(), reliedAmong(List.of(add.constraint())))
                            .toList());
        }
        boolean mayDropKey = alteration instanceof Alteration.DropConstraint
                || alteration instanceof Alteration.ChangeColumn
                || (alteration instanceof Alteration.AddColumns add && add.replace());
        return mayDropKey ? new TableKeys(unique, highCardinality) : this;
    }

    private static Stream<ReliedKey> reliedAmong(List<Constraint> constraints) {
        return constraints.stream()
                .flatMap(constraint -> constraint instanceof Constraint.Key key && key.rely()
                        ? Stream.of(new ReliedKey(Name.keys(key.columns()), key.primary()))
                        : Stream.empty());
    }
}
