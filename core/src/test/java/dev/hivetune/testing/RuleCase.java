package dev.hivetune.testing;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Rules;
import dev.hivetune.optimize.Ungated;
import dev.hivetune.syntax.Source;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One case: a title, {@code key: value} lines, and the sections input, output and report. With {@code fires} or
 * {@code must not fire} the report is that of {@code optimize}; with {@code finds} or {@code must not find} it is that
 * of {@code check}. {@code statistics: NAME} means the file {@code rules/statistics/NAME.json}. Only the file's own
 * rule runs, unless {@code rules: all}. A section {@code instead} has the input as its author should have written it.
 */
public record RuleCase(
        String title, String rule, String setup, Map<String, String> header, Map<String, String> sections) {
    private static final List<String> CLAIMS = List.of("fires", "must not fire", "finds", "must not find");
    private static final List<String> KEYS = Stream.concat(
                    CLAIMS.stream(),
                    Stream.of(
                            "target",
                            "strategy",
                            "schema",
                            "statistics",
                            "rules",
                            "values",
                            "session",
                            "rows",
                            "runs on"))
            .toList();

    private static final Pattern RUNS_ON = Pattern.compile("(none|hive[234](?: hive[234])*|spark[34]), since (.+)");

    static RuleCase parse(String text, String rule, String setup) {
        List<String> parts = Pattern.compile("(?m)^--- ").splitAsStream(text).toList();
        List<String> head = parts.get(0).lines().toList();
        Map<String, String> header = new LinkedHashMap<>();
        head.stream().skip(1).map(line -> line.split(": ", 2)).forEach(entry -> header.put(entry[0], entry[1]));
        if (!KEYS.containsAll(header.keySet())
                || CLAIMS.stream().filter(header::containsKey).count() != 1) {
            throw new IllegalArgumentException(
                    head.get(0) + ": needs one of " + CLAIMS + ", and only keys from " + KEYS);
        }
        if (header.containsKey("runs on")
                && !RUNS_ON.matcher(header.get("runs on")).matches()) {
            throw new IllegalArgumentException(head.get(0) + ": write 'runs on: SERVERS, since REASON'");
        }
        Map<String, String> sections = new HashMap<>();
        parts.stream()
                .skip(1)
                .map(part -> part.split("\n", 2))
                .forEach(entry -> sections.put(entry[0], entry[1].stripTrailing() + "\n"));
        return new RuleCase(head.get(0), rule, setup, header, sections);
    }

    public boolean mustFire() {
        return header.containsKey("fires");
    }

    public boolean mustFind() {
        return header.containsKey("finds");
    }

    public boolean isAboutCheck() {
        return mustFind() || header.containsKey("must not find");
    }

    public String namedRule() {
        return CLAIMS.stream()
                .filter(header::containsKey)
                .map(header::get)
                .findFirst()
                .orElseThrow();
    }

    public String input() {
        return sections.get("input");
    }

    public String output() {
        return sections.getOrDefault("output", input());
    }

    public Optional<String> instead() {
        return Optional.ofNullable(sections.get("instead"));
    }

    /** What the input gives on a real server: its rows, {@code no rows}, {@code an error}, or {@code a plan} if it only compiles. */
    public Optional<String> gives() {
        return Optional.ofNullable(sections.get("gives")).map(String::strip);
    }

    /** The same for {@link #instead}. */
    public Optional<String> givesInstead() {
        return Optional.ofNullable(sections.get("instead gives")).map(String::strip);
    }

    public String report() {
        return sections.getOrDefault("report", "").strip();
    }

    public boolean isOrdered() {
        return "in order".equals(header.get("rows"));
    }

    /** The script whose answers the output must give. A misspelt input does not run, so its output only has to. */
    public String reference() {
        return sections.getOrDefault("meant", report().contains(" spelling") ? output() : input());
    }

    public Target target() {
        return Optional.ofNullable(header.get("target"))
                .map(name -> name.equals("spark")
                        ? Target.ANY_SPARK
                        : Target.named(name).orElseThrow())
                .orElse(Target.ANY_HIVE);
    }

    /** Every version that the output is meant for, unless {@code runs on} names fewer. */
    public List<Target> servers() {
        return target().versions().stream()
                .filter(version -> runsOn(1)
                        .map(names -> names.contains(version.name().toLowerCase(Locale.ROOT)))
                        .orElse(true))
                .toList();
    }

    public String whyNotElsewhere() {
        return runsOn(2).orElse("it is for " + target().title());
    }

    private Optional<String> runsOn(int part) {
        return Optional.ofNullable(header.get("runs on"))
                .map(RUNS_ON::matcher)
                .filter(Matcher::matches)
                .map(found -> found.group(part));
    }

    /** What the server's session starts with, as if from a URL or an init file. hivetune is not told. */
    public Map<String, String> session() {
        return pairs("session");
    }

    /** From {@code KEY: NAME=TEXT; …}. */
    private Map<String, String> pairs(String key) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String entry : header.containsKey(key) ? header.get(key).split("; ", -1) : new String[0]) {
            pairs.put(entry.substring(0, entry.indexOf('=')), entry.substring(entry.indexOf('=') + 1));
        }
        return pairs;
    }

    /** A bare name is a strategy of the file's own rule. */
    private Map<String, String> strategies() {
        String written = header.get("strategy");
        return written == null || written.contains("=") ? pairs("strategy") : Map.of(rule, written);
    }

    /** A script with its placeholders filled in from {@code values: PLACEHOLDER=TEXT; …}. */
    public String withValues(String script) {
        String filled = script;
        for (Map.Entry<String, String> value : pairs("values").entrySet()) {
            filled = filled.replace(value.getKey(), value.getValue());
        }
        return filled;
    }

    public Options options() {
        return Options.of(target())
                .withRules("all".equals(header.get("rules")) ? Rules.ALL : List.of(Rules.named(rule)))
                .withSchema(header.containsKey("schema") ? List.of(new Source("setup", setup)) : List.of())
                .withStatistics(
                        header.containsKey("statistics")
                                ? Samples.statistics(header.get("statistics"))
                                : Statistics.NONE)
                .withStrategies(strategies());
    }

    public List<Diagnostic> check(String script) {
        try (Optimizer optimizer = Ungated.optimizer(options())) {
            return optimizer.check(new Source("input", script));
        }
    }

    public static String report(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(found -> found.position() + " " + found.severity() + ": " + found.message())
                .collect(joining("\n"));
    }

    public Optimized optimize(String script, boolean gated) {
        try (Optimizer optimizer = gated ? new Optimizer(options()) : Ungated.optimizer(options())) {
            return optimizer.optimize(new Source("input", script));
        }
    }

    public static String report(Optimized result) {
        return Stream.concat(
                        result.changes().stream().map(change -> change.finding().position() + " " + change.strategy()),
                        result.leftAlone().stream()
                                .map(left -> left.finding().position() + " left alone: " + left.reason()))
                .collect(joining("\n"));
    }

    /** As a case file has it, with what hivetune prints now. */
    public String regenerated() {
        Optional<Optimized> result = isAboutCheck() ? Optional.empty() : Optional.of(optimize(input(), true));
        String report = result.map(RuleCase::report).orElseGet(() -> report(check(input())));
        return title + "\n"
                + header.entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + entry.getValue() + "\n")
                        .collect(joining())
                + "--- input\n" + input()
                + (sections.containsKey("meant") ? "--- meant\n" + reference() : "")
                + gives().map(rows -> "--- gives\n" + rows + "\n").orElse("")
                + instead().map(cured -> "--- instead\n" + cured).orElse("")
                + givesInstead()
                        .map(rows -> "--- instead gives\n" + rows + "\n")
                        .orElse("")
                + result.filter(Optimized::isChanged)
                        .map(changed -> "--- output\n" + changed.text())
                        .orElse("")
                + (report.isEmpty() ? "" : "--- report\n" + report + "\n");
    }
}
