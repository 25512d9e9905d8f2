package dev.hivetune.rules.storage;

import dev.hivetune.catalog.StorageKind;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** ALTER TABLE changes the metastore, and neither the files nor, without CASCADE, the partitions. */
@Manual(what = """
        An `ALTER TABLE` after which a column reads as NULL.
        """, why = """
        | Change | Format | Effect |
        |---|---|---|
        | `ADD COLUMNS` without `CASCADE`, on a partitioned table | Text, Parquet | Each existing partition keeps its old columns. The new one reads NULL there, even after `INSERT OVERWRITE` has filled it. |
        | `CHANGE COLUMN` to another name | Parquet, Avro, and ORC before Hive 4 | The files' columns are found by name, so the old values read NULL. |
        """, safety = """
        Nothing is rewritten. The format must be known: from the table's `STORED AS`, from its `CREATE TABLE` in the same script, or from
        statistics. Not reported: a table that is set to find its columns by position.
        `hivetune generate rename-column` writes a rename that keeps the values.
        """)
public final class BlankedColumn implements Rule {
    @Override
    public String name() {
        return "blanked-column";
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        if (script.statements().stream().noneMatch(statement -> statement.syntax() instanceof Statement.AlterTable)) {
            return List.of();
        }
        FileFormats formats = new FileFormats();
        List<Finding> findings = new ArrayList<>();
        for (ScriptStatement statement : script.statements()) {
            if (statement.syntax() instanceof Statement.AlterTable alter
                    && alter.partition().isEmpty()) {
                withoutCascade(statement, alter, formats)
                        .or(() -> rename(statement, alter, formats))
                        .ifPresent(findings::add);
            }
            formats.follow(statement);
        }
        return findings;
    }

    private static Optional<Finding> withoutCascade(
            ScriptStatement statement, Statement.AlterTable alter, FileFormats formats) {
        Table table = statement.find(alter.table());
        StorageKind format = formats.of(statement.resolve(alter.table()), statement);
        if (!(alter.alteration() instanceof Alteration.AddColumns add)
                || add.cascade()
                || table.partitionColumns().isEmpty()
                || (add.replace()
                        && (table.open()
                                || add.columns().size() <= table.columns().size()))
                || (format != StorageKind.TEXT && format != StorageKind.PARQUET)) {
            return Optional.empty();
        }
        Name last = add.columns().get(add.columns().size() - 1).name();
        return Optional.of(Finding.warning(
                alter.span(),
                "the existing partitions do not get " + last.key()
                        + ", so it reads NULL in them even after they are overwritten",
                "add CASCADE"));
    }

    private static Optional<Finding> rename(
            ScriptStatement statement, Statement.AlterTable alter, FileFormats formats) {
        if (!(alter.alteration() instanceof Alteration.ChangeColumn change)
                || change.old().key().equals(change.column().name().key())) {
            return Optional.empty();
        }
        TableName table = statement.resolve(alter.table());
        Optional<String> readers =
                switch (formats.of(table, statement)) {
                    case PARQUET ->
                        Optional.of("Parquet")
                                .filter(files -> !formats.isOn(HiveSetting.PARQUET_BY_POSITION, table, statement));
                    case AVRO -> Optional.of("Avro");
                    case ORC ->
                        Optional.of("before Hive 4, ORC")
                                .filter(files -> !formats.isOn(HiveSetting.ORC_BY_POSITION, table, statement));
                    case TEXT, UNKNOWN -> Optional.empty();
                };
        return readers.map(files -> Finding.warning(
                alter.span(),
                files + " files are read by their columns' names, so "
                        + change.column().name().key() + " reads NULL in all rows that were written under the name "
                        + change.old().key(),
                "use hivetune generate rename-column, which keeps the values"));
    }
}
