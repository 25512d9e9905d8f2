package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.Result;
import dev.hivetune.engine.ResultColumn;
import dev.hivetune.hive.HiveType;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.verify.real.Agreement;
import dev.hivetune.verify.real.DataVerdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code verify} says of real data: the verdict, each difference with a few rows, and what was not compared. */
public record DataVerdictReport(String firstName, String secondName, String engine, Secrets secrets) {

    public String of(DataVerdict verdict) {
        List<String> lines = new ArrayList<>();
        if (verdict.isDifferent()) {
            verdict.compared().forEach(compared -> lines.addAll(difference(compared)));
        } else {
            lines.add(verdict.doubt()
                    .map(cause -> "Undecided: " + shown(cause))
                    .orElse("No difference found in " + Words.count(verdict.rows(), "row") + " on " + engine + "."));
        }
        for (DataVerdict.Compared compared : verdict.compared()) {
            String subject = "  " + shown(compared.subject());
            if (compared.agreement() instanceof Agreement.Same same) {
                lines.add(subject + ": the same, " + Words.count(same.rows(), "row") + " compared");
            } else if (compared.agreement() instanceof Agreement.Undecided undecided) {
                lines.add(subject + ": not compared: " + shown(undecided.cause()));
            }
        }
        verdict.skipped().forEach(skipped -> lines.add(TuningReport.skipped(skipped, secrets)));
        return String.join("\n", lines) + "\n";
    }

    private List<String> difference(DataVerdict.Compared compared) {
        String lead = "Different: " + shown(compared.subject());
        Agreement agreement = compared.agreement();
        if (agreement instanceof Agreement.OnlyInOne only) {
            return List.of(lead + " exists only with " + (only.inFirst() ? firstName : secondName) + ".");
        } else if (agreement instanceof Agreement.OtherColumns other) {
            return List.of(
                    lead + " has other columns or types.",
                    "  " + firstName + ": " + types(other.first()),
                    "  " + secondName + ": " + types(other.second()));
        } else if (agreement instanceof Agreement.OtherRows other) {
            return TextTable.titled(
                    String.format(
                            Locale.ROOT,
                            "%s has other rows on %s: %,d from %s, %,d from %s.",
                            lead,
                            engine,
                            other.first(),
                            firstName,
                            other.second(),
                            secondName),
                    other.examples().map(this::examples).orElse(List.of("The rows that differ could not be fetched.")));
        }
        return List.of();
    }

    private List<String> examples(Agreement.Examples examples) {
        Stream<List<String>> rows =
                Stream.concat(rows(firstName, examples.first()), rows(secondName, examples.second()));
        List<String> header = Stream.concat(
                        Stream.of("only from"),
                        examples.first().columns().stream().map(column -> Cells.printable(column.name())))
                .toList();
        return TextTable.framed(header, rows.toList());
    }

    private Stream<List<String>> rows(String script, Result result) {
        return result.rows().stream()
                .map(row -> Stream.concat(
                                Stream.of(script),
                                IntStream.range(0, row.size())
                                        .mapToObj(i -> cell(result.columns().get(i), row.get(i))))
                        .toList());
    }

    private String cell(ResultColumn column, @Nullable String value) {
        return value == null ? "NULL" : VerdictReport.cell(HiveType.parse(column.type()), secrets.hiddenIn(value));
    }

    private String shown(String text) {
        return Cells.printable(secrets.hiddenIn(text));
    }

    private static String types(List<HiveType> types) {
        return Cells.printable(types.stream().map(HiveType::toString).collect(joining(", ")));
    }
}
