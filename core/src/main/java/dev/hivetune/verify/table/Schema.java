package dev.hivetune.verify.table;

import static java.util.Objects.requireNonNullElse;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.SchemaChange;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.DdlScripts;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables that exist before the scripts start, and the constraints that their DDL declares. */
public record Schema(Catalog catalog, Map<TableName, List<Constraint>> constraints) {
    /** Follows DDL scripts, each in a session of its own. */
    public static Schema of(List<Script> scripts, Settings settings) {
        Map<TableName, List<Constraint>> constraints = new HashMap<>();
        Catalog catalog = DdlScripts.load(
                scripts,
                new Catalog(settings),
                (source, statement, change, session) -> follow(statement, change, constraints));
        return new Schema(catalog, Map.copyOf(constraints));
    }

    private static void follow(Statement statement, SchemaChange change, Map<TableName, List<Constraint>> constraints) {
        if (change instanceof SchemaChange.Created created && !created.existed()) {
            constraints.put(
                    created.table(),
                    statement instanceof Statement.CreateTable create ? create.allConstraints() : List.of());
        } else if (change instanceof SchemaChange.Altered altered && statement instanceof Statement.AlterTable alter) {
            List<Constraint> old = requireNonNullElse(constraints.remove(altered.before()), List.of());
            constraints.put(altered.after(), alter.partition().isEmpty() ? after(alter.alteration(), old) : old);
        } else if (change instanceof SchemaChange.Dropped dropped) {
            constraints.remove(dropped.table());
        } else if (change instanceof SchemaChange.DatabaseDropped dropped) {
            constraints.keySet().removeIf(table -> table.database().equals(dropped.database()));
        }
    }

    /** In doubt a constraint goes: the search never tries rows that break one. */
    private static List<Constraint> after(Alteration alteration, List<Constraint> old) {
        List<Constraint> kept = new ArrayList<>(old);
        if (alteration instanceof Alteration.AddConstraint add) {
            kept.add(add.constraint());
        } else if (alteration instanceof Alteration.DropConstraint drop) {
            // Hive makes up a name where the DDL gives none.
            if (!kept.removeIf(constraint ->
                    nameOf(constraint).equals(Optional.of(drop.name().key())))) {
                kept.removeIf(constraint -> nameOf(constraint).isEmpty());
            }
        } else if (alteration instanceof Alteration.ChangeColumn change) {
            kept.removeIf(constraint ->
                    Name.keys(columnsOf(constraint)).contains(change.old().key()));
            kept.addAll(change.column().constraints());
        } else if (alteration instanceof Alteration.AddColumns add && add.replace()) {
            kept.clear();
        }
        return List.copyOf(kept);
    }

    private static Optional<String> nameOf(Constraint constraint) {
        return constraint.declaration().name().map(Name::key);
    }

    /** Of the kinds that the search keeps. */
    private static List<Name> columnsOf(Constraint constraint) {
        if (constraint instanceof Constraint.Key key) {
            return key.columns();
        } else if (constraint instanceof Constraint.ForeignKey key) {
            return key.columns();
        }
        return constraint instanceof Constraint.NotNull rule ? List.of(rule.column()) : List.of();
    }
}
