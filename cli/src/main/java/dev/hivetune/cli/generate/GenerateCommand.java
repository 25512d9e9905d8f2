package dev.hivetune.cli.generate;

import dev.hivetune.cli.Console;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "generate",
        description = "Prints maintenance HiveQL. It never runs it.",
        synopsisSubcommandLabel = "COMMAND")
public final class GenerateCommand {
    private GenerateCommand() {}

    public static CommandLine create(Console console) {
        return new CommandLine(new GenerateCommand())
                .addSubcommand(new RenameColumnCommand(console))
                .addSubcommand(new AddPartitionsCommand(console))
                .addSubcommand(new DedupCommand(console));
    }
}
