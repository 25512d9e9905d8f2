package dev.hivetune.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.StatisticsRequest;
import dev.hivetune.optimize.Job;
import dev.hivetune.optimize.Prospect;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Position;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a {@link Ranking}, with nothing in it that may be a secret.
 *
 * @param line of the job's costliest statement
 * @param basis "statistics" or "shape"
 * @param rows that it handles, with statistics
 * @param share of the cost of all the jobs with the same basis
 * @param workAfter the share of its work that the rewrites leave; {@code waitAfter} likewise of the wait
 * @param command that gets the gain, or else shows the findings
 */
public record RankedJob(
        int rank,
        String file,
        int line,
        String engine,
        int queries,
        String basis,
        @Nullable Long rows,
        double share,
        String reason,
        String gain,
        double workAfter,
        double waitAfter,
        List<String> rewrites,
        List<String> findings,
        @Nullable String command,
        List<String> tablesWithoutStatistics) {
    /** A smaller change than this is within the model's error. */
    private static final double NOTICEABLE = 1.1;

    /** {@code options} are those with which another command sees the file as this run does. */
    static RankedJob of(int rank, Job job, double share, Prospect prospect, List<String> options) {
        Secrets secrets = Secrets.in(job.document().file());
        Position position = job.position();
        return new RankedJob(
                rank,
                position.file(),
                position.line(),
                job.engine().title(),
                job.queries().size(),
                job.basis().name().toLowerCase(Locale.ROOT),
                job.basis() == Job.Basis.STATISTICS ? Long.valueOf(Math.round(job.cost())) : null,
                rounded(share),
                job.reasons().stream()
                        .map(driver -> withoutSecrets(driver.text(job.basis() == Job.Basis.STATISTICS), secrets))
                        .collect(joining("; ")),
                gainOf(job, prospect, secrets),
                rounded(prospect.shareLeft().work()),
                rounded(prospect.shareLeft().waiting()),
                prospect.rewrites().stream().distinct().toList(),
                prospect.findings().stream().distinct().toList(),
                commandFor(position.file(), prospect, options).orElse(null),
                job.unmeasured().stream()
                        .map(table -> withoutSecrets(table.toString(), secrets))
                        .sorted()
                        .toList());
    }

    /** As in {@code 670 million rows}, or by shape {@code 12%}. */
    public String cost() {
        if (rows == null) {
            return share < 0.001 ? "under 0.1%" : Amounts.share(share);
        }
        return (tablesWithoutStatistics.isEmpty() ? "" : "at least ") + Words.rows((double) rows) + " rows";
    }

    public String queriesOnEngine() {
        return (queries == 1 ? "1 query" : Words.number(queries) + " queries") + " on " + engine;
    }

    public boolean isWorthRewriting() {
        return Math.min(workAfter, waitAfter) * NOTICEABLE <= 1;
    }

    private static String gainOf(Job job, Prospect prospect, Secrets secrets) {
        List<String> parts = new ArrayList<>();
        if (!prospect.rewrites().isEmpty()) {
            String change = Stream.concat(
                            change(prospect.shareLeft().work(), "less work", "more work").stream(),
                            change(prospect.shareLeft().waiting(), "shorter wait", "longer wait").stream())
                    .collect(joining(", "));
            parts.add((change.isEmpty() ? "slight" : change) + ", by rewriting " + counted(prospect.rewrites()));
        } else if (prospect.objection().isEmpty()) {
            parts.add("no rewrite applies");
        }
        prospect.objection()
                .map(reason -> secrets.hiddenIn(StatisticsRequest.omittedFrom(reason)))
                .ifPresent(reason ->
                        parts.add("line " + job.reasons().get(0).largest().line() + " is left alone: " + reason));
        if (!prospect.findings().isEmpty()) {
            parts.add("check finds " + counted(prospect.findings()));
        }
        return String.join("; ", parts);
    }

    private static Optional<String> change(double share, String better, String worse) {
        if (share * NOTICEABLE <= 1) {
            return Optional.of(Words.times(1 / share) + " " + better);
        }
        return share >= NOTICEABLE ? Optional.of(Words.times(share) + " " + worse) : Optional.empty();
    }

    private static String counted(List<String> rules) {
        return rules.stream().collect(groupingBy(rule -> rule, LinkedHashMap::new, counting())).entrySet().stream()
                .map(rule -> rule.getKey() + (rule.getValue() == 1 ? "" : " (" + rule.getValue() + ")"))
                .collect(joining(", "));
    }

    private static Optional<String> commandFor(String file, Prospect prospect, List<String> options) {
        if (prospect.rewrites().isEmpty() && prospect.findings().isEmpty()) {
            return Optional.empty();
        }
        String path = file.equals(Summary.STANDARD_INPUT) ? "-" : ShellCommand.path(file);
        Stream<String> start = prospect.rewrites().isEmpty()
                ? Stream.of("hivetune", "check", path)
                : Stream.of("hivetune", "optimize", path, "--diff");
        return Optional.of(ShellCommand.of(Stream.concat(start, options.stream())));
    }

    /** Only a placeholder can bring a shell's words into a table's name, and to look for secrets reads the file again. */
    private static String withoutSecrets(String text, Secrets secrets) {
        return Placeholders.occurIn(text) ? secrets.hiddenIn(text) : text;
    }

    private static double rounded(double share) {
        return BigDecimal.valueOf(share).round(new MathContext(3)).doubleValue();
    }
}
