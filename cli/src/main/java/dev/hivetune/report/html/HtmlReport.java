package dev.hivetune.report.html;

import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.optimize.Coverage;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.Ranking;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Source;
import dev.hivetune.tune.Tuned;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Gathers what a command did to each file, and makes one page of it. It keeps excerpts, never whole scripts. */
public final class HtmlReport {
    private final ReportedCommand command;
    private final Map<String, FileSection> files = new LinkedHashMap<>();
    private final List<String> failures = new ArrayList<>();

    private Coverage coverage = Coverage.NONE;
    private Ranking jobs = Ranking.NONE;
    private Optional<WarehouseLineage> lineage = Optional.empty();

    public HtmlReport(ReportedCommand command) {
        this.command = command;
    }

    public void add(Optimized result) {
        add(result, Secrets.in(result.original()));
    }

    private void add(Optimized result, Secrets secrets) {
        FileSection file = fileOf(result.original());
        result.changes().forEach(change -> file.add(ChangeCard.of(change, secrets)));
        result.syntaxErrors().forEach(error -> file.add(UnchangedItem.of(error, secrets)));
        result.leftAlone().forEach(left -> file.add(UnchangedItem.of(left, secrets)));
    }

    /** {@code engine} is what the times were taken on. */
    public void add(Tuned tuned, String engine, Secrets secrets) {
        add(tuned.script(), secrets);
        FileSection file = fileOf(tuned.script().original());
        tuned.trials().forEach(trial -> file.add(TrialCard.of(trial, engine, secrets)));
        tuned.skipped().forEach(skipped -> file.add(UnchangedItem.of(skipped, secrets)));
    }

    /** Those that the page already shows, as a change or as left alone, are not repeated. */
    public void add(List<Diagnostic> findings) {
        Function<Source, Secrets> secrets = Secrets.byFile();
        for (Diagnostic finding : findings) {
            FileSection file = fileOf(finding.source());
            if (!file.shows(FindingPlace.of(finding))) {
                file.add(UnchangedItem.of(finding, secrets.apply(finding.source())));
            }
        }
    }

    public void add(Coverage ofRun) {
        coverage = ofRun;
    }

    public void add(Ranking ofRun) {
        jobs = ofRun;
    }

    public void add(WarehouseLineage ofRun) {
        lineage = Optional.of(ofRun);
    }

    /** A file that could not be read, worked on or written. The message names it. */
    public void addFailure(String message) {
        failures.add(Secrets.NONE.hiddenIn(message));
    }

    public String render() {
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Html, HtmlReport.class.getClassLoader(), HtmlReport.class.getPackageName())
                .render(
                        "page.jte",
                        Page.of(command, List.copyOf(files.values()), failures, coverage, jobs, lineage),
                        html);
        return html.toString();
    }

    private FileSection fileOf(Source source) {
        return files.computeIfAbsent(
                source.name(), name -> new FileSection("file-" + (files.size() + 1), Secrets.printable(name)));
    }
}
