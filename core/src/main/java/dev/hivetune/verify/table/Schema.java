package dev.hivetune.verify.table;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.DdlScripts;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The tables that exist before the scripts start, and the constraints that their DDL declares. */
public record Schema(Catalog catalog, Map<TableName, List<Constraint>> constraints) {
    /** Follows DDL scripts, each in a session of its own. */
    public static Schema of(List<Script> scripts, Settings settings) {
        return of(scripts, new Catalog(settings));
    }

    /** Every session starts with the settings of {@code start}, and sees its tables. */
    public static Schema of(List<Script> scripts, Catalog start) {
        Map<TableName, List<Constraint>> constraints = new HashMap<>();
        Catalog catalog = DdlScripts.load(
                scripts, start, (source, statement, session) -> follow(statement, session, constraints));
        return new Schema(catalog, Map.copyOf(constraints));
    }

    private static void follow(Statement statement, Catalog catalog, Map<TableName, List<Constraint>> constraints) {
        if (statement instanceof Statement.CreateTable create) {
            constraints.put(catalog.resolve(create.name(), catalog.database()), create.allConstraints());
        } else if (statement instanceof Statement.AlterTable alter
                && alter.alteration() instanceof Alteration.AddConstraint add) {
            constraints.merge(
                    catalog.resolve(alter.table(), catalog.database()),
                    List.of(add.constraint()),
                    (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
        }
    }
}
