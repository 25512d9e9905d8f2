package dev.hivetune.cli.generate;

import static java.util.stream.Collectors.joining;

import dev.hivetune.cli.Console;
import dev.hivetune.generate.ColumnRename;
import dev.hivetune.generate.TableArgument;
import dev.hivetune.lineage.BrokenStatement;
import dev.hivetune.lineage.LineageCollector;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.report.FileLines;
import dev.hivetune.report.ReadingGaps;
import dev.hivetune.report.Words;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rewrite.build.Comments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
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

    @Parameters(
            index = "3..*",
            paramLabel = "PATH",
            description =
                    "Scripts, or folders of them, to search for what the rename breaks. Default: those of --schema.")
    private List<String> paths = new ArrayList<>();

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
            ColumnRename rename = new ColumnRename(tables, TableArgument.parse(table), oldName, newName);
            return view.map(TableArgument::parse)
                    .map(name -> rollback ? rename.viewRollback(name) : rename.view(name))
                    .orElseGet(() -> rollback ? rename.rollback() : rename.script() + broken(rename, files));
        });
    }

    /** As comments. Of the schema, which may hold nothing but tables, it says nothing unless something breaks. */
    private String broken(ColumnRename rename, GeneratorFiles files) {
        LineageCollector collector = new LineageCollector();
        Optional<ReadingGaps> gaps = files.collect(paths, collector);
        WarehouseLineage lineage = collector.lineage();
        List<BrokenStatement> broken = rename.brokenIn(lineage);
        if (gaps.isEmpty() || (paths.isEmpty() && broken.isEmpty())) {
            return "";
        }
        String heading = "The rename breaks "
                + (broken.isEmpty() ? "no statement" : Words.count(broken.size(), "statement")) + " in the "
                + Words.count(gaps.get().summary().files(), "file") + " searched" + (broken.isEmpty() ? "." : ":");
        return Stream.of(
                        Stream.of(heading),
                        broken.stream()
                                .map(found -> "  " + FileLines.of(found.place()) + ": "
                                        + Secrets.hiddenInNames(found.reason())),
                        gaps.get().omissions(lineage, false).lines())
                .flatMap(Function.identity())
                .map(Comments::line)
                .collect(joining("", "\n", ""));
    }
}
