package dev.hivetune.rules.compile;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.DottedNames;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;

/** Table names with a dot inside their backticks. A dump of DDL has hundreds, and one replacement mends them all. */
final class DottedTables {
    private DottedTables() {}

    static List<Finding> in(BoundScript script) {
        List<Finding> findings = new ArrayList<>();
        for (ScriptStatement statement : script.statements()) {
            Target target = statement.settings().target();
            for (QualifiedName name : tablesIn(statement)) {
                if (DottedNames.isRefused(name, target.dialect())) {
                    findings.add(Finding.error(
                            name.span(),
                            "on " + (target.isSpark() ? target : target.assumed()).title() + " " + DottedNames.REFUSAL,
                            "write `database`.`table`"));
                }
            }
        }
        return findings;
    }

    private static List<QualifiedName> tablesIn(ScriptStatement statement) {
        List<QualifiedName> names = new ArrayList<>();
        Statement syntax = statement.syntax();
        if (syntax instanceof Statement.CreateTable create) {
            names.add(create.name());
        } else if (syntax instanceof Statement.CreateView create) {
            names.add(create.name());
        } else if (syntax instanceof Statement.AlterTable alter) {
            names.add(alter.table());
        }
        InsertTarget.in(statement).forEach(filled -> names.add(filled.into().table()));
        for (Relation.Block block : statement.blocks()) {
            for (Relation part : FromClause.parts(block)) {
                if (part instanceof Relation.Scan scan) {
                    names.add(scan.syntax().name());
                }
            }
        }
        return names;
    }
}
