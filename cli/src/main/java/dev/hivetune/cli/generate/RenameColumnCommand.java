package dev.hivetune.cli.generate;

import dev.hivetune.cli.Console;
import dev.hivetune.generate.ColumnRename;
import dev.hivetune.generate.GivenTable;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rename-column",
        description = "Renames a column in a table and all its partitions, without moving data.")
final class RenameColumnCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "TABLE", description = "A table whose DDL --schema or -u gives.")
    private String table = "";

    @Parameters(index = "1", paramLabel = "OLD", description = "The column's name now.")
    private String oldName = "";

    @Parameters(index = "2", paramLabel = "NEW", description = "Its new name.")
    private String newName = "";

    @Option(
            names = "--view",
            paramLabel = "NAME",
            description = "Leave the table alone, and create a view that has the new name.")
    private Optional<String> view = Optional.empty();

    @Option(names = "--rollback", description = "Print the script that undoes the rename. Give the DDL from before it.")
    private boolean rollback;

    @Mixin
    private final GeneratorOptions options = new GeneratorOptions();

    private final Console console;

    RenameColumnCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        return options.print(console, (tables, files) -> {
            ColumnRename rename = new ColumnRename(tables, GivenTable.parse(table), oldName, newName);
            return view.map(GivenTable::parse)
                    .map(name -> rollback ? rename.viewRollback(name) : rename.view(name))
                    .orElseGet(() -> rollback ? rename.rollback() : rename.script());
        });
    }
}
