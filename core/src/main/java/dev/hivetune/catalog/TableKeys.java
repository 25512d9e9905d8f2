package dev.hivetune.catalog;

import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * What a table's definition says about its columns' values. Hive enforces none of it, so it may guide an estimate but
 * never an answer. Each key is a list of column names.
 *
 * @param unique primary and unique keys, and those that the query of a CREATE TABLE AS makes
 * @param fine foreign keys and bucketing columns, which have many values but may repeat them
 */
public record TableKeys(List<List<String>> unique, List<List<String>> fine) {
    public static final TableKeys NONE = new TableKeys(List.of(), List.of());

    /** With those that a statement declares. */
    TableKeys and(Statement.CreateTable create) {
        List<List<String>> allUnique = new ArrayList<>(unique);
        List<List<String>> allFine = new ArrayList<>(fine);
        for (Constraint constraint : create.allConstraints()) {
            if (constraint instanceof Constraint.Key key) {
                allUnique.add(Name.keys(key.columns()));
            } else if (constraint instanceof Constraint.ForeignKey key) {
                allFine.add(Name.keys(key.columns()));
            }
        }
        create.bucketing().ifPresent(buckets -> allFine.add(Name.keys(buckets.columns())));
        return new TableKeys(List.copyOf(allUnique), List.copyOf(allFine));
    }
}
