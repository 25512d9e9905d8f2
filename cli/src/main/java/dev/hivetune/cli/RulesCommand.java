package dev.hivetune.cli;

import static java.util.stream.Collectors.joining;

import dev.hivetune.optimize.Rules;
import dev.hivetune.report.RulePage;
import dev.hivetune.rewrite.Rule;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "rules", description = "Lists the rules, or shows the page of one.")
final class RulesCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "The rule to explain.")
    private Optional<String> name = Optional.empty();

    private final Console console;

    RulesCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        console.out()
                .print(name.map(given -> RulePage.of(named(given)).markdown()).orElseGet(RulesCommand::list));
        return ExitCode.DONE;
    }

    private static String list() {
        int width =
                Rules.ALL.stream().mapToInt(rule -> rule.name().length()).max().orElseThrow();
        return Rules.ALL.stream()
                .sorted(Comparator.comparing(Rule::name))
                .map(rule -> rule.name() + " ".repeat(width + 2 - rule.name().length())
                        + RulePage.of(rule).summary() + "\n")
                .collect(joining());
    }

    private static Rule named(String given) {
        try {
            return Rules.named(given);
        } catch (IllegalArgumentException e) {
            throw new UserError(String.valueOf(e.getMessage()));
        }
    }
}
