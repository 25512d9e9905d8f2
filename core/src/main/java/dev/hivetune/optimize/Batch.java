package dev.hivetune.optimize;

import static java.util.stream.Collectors.groupingBy;

import dev.hivetune.catalog.TableName;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rules.spelling.TypographicPunctuation;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Files that are read together: the DDL in each is the schema of the rest. Threads may work on them side by side. */
public final class Batch {
    private final Options options;
    private final Gate gate;
    private final Sessions sessions;
    private final DeclaredTables declared;
    private final ScriptTargets targets;
    private final Map<String, Coverage> coverageByFile = new ConcurrentHashMap<>();
    private final Map<Rule, Rule.Comparison> comparisons = new LinkedHashMap<>();

    Batch(Options options, Gate gate, Sessions sessions, List<Document> documents) {
        this.options = options;
        this.gate = gate;
        this.sessions = sessions;
        this.targets = new ScriptTargets(options.settings(), documents);
        this.declared = sessions.declaredIn(documents, targets);
        if (documents.size() > 1) {
            options.rules().forEach(rule -> rule.comparison().ifPresent(found -> comparisons.put(rule, found)));
        }
    }

    /** Those that count as having no DDL because the files, or those of the schema, disagree about them. */
    public List<TableName> conflictingTables() {
        return sessions.conflicting(declared);
    }

    /** Syntax errors and findings, in the order of the file. Text that only needs respelling is read as respelt. */
    public List<Diagnostic> check(Document document) {
        Consumer<BoundScript> compare = script -> comparisons.forEach((rule, comparison) -> {
            if (!script.statements().isEmpty()
                    && rule.appliesTo(script.statements().get(0).settings().target())) {
                comparison.add(script);
            }
        });
        return DeepStack.call(() -> {
            Revision revision = revise(document, inspector(options, targets, Inspector.Aim.REPORTING), compare);
            coverageByFile.put(document.file().name(), revision.coverage());
            return revision.diagnostics();
        });
    }

    /** For those of a file's findings that hivetune can cure. Each rewrite is verified, which takes as long as in {@link #optimize}. */
    public Map<Diagnostic, Fix> fixes(Document document, List<Diagnostic> findings) {
        List<Diagnostic> curable = findings.stream()
                .filter(finding -> finding.cure() != Diagnostic.Cure.BY_HAND)
                .toList();
        if (curable.isEmpty()) {
            return Map.of();
        }
        Inspector inspector = inspector(options, targets, Inspector.Aim.REWRITING);
        return DeepStack.call(() -> {
            Map<Integer, List<Found>> byOffset = inspector.inspect(document, script -> {}).findings().stream()
                    .collect(groupingBy(found -> found.finding().span().start()));
            Map<Diagnostic, Fix> fixes = new HashMap<>();
            for (Diagnostic finding : curable) {
                List<Found> choices = byOffset.getOrDefault(finding.offset(), List.of()).stream()
                        .filter(found -> found.rule().equals(finding.rule()))
                        .toList();
                Fix.among(choices, gate).ifPresent(fix -> fixes.put(finding, fix));
            }
            return fixes;
        });
    }

    /** What the file's queries cost, if it has any. No rule runs but those that repair spelling, so it is quick. */
    public Optional<Job> job(Document document) {
        Options spelling = options.withStrategies(Map.of())
                .withRules(options.rules().stream()
                        .filter(TypographicPunctuation.class::isInstance)
                        .toList());
        Inspector inspector = inspector(spelling, targets.withOneEngineEach(), Inspector.Aim.REPORTING);
        return DeepStack.call(() -> {
            JobBuilder asWritten = new JobBuilder();
            Revision revision = revise(document, inspector, asWritten::add).respell();
            coverageByFile.putIfAbsent(document.file().name(), revision.coverage());
            Optimized repaired = revision.result();
            return repaired.isChanged() ? job(document.withText(repaired.text())) : asWritten.build(document);
        });
    }

    /** What {@link #optimize} is expected to do for a job. It verifies nothing. */
    public Prospect prospect(Job job) {
        Inspector inspector = inspector(options, targets, Inspector.Aim.ESTIMATING);
        return DeepStack.call(() ->
                Prospect.of(job, inspector.inspect(job.document(), script -> {}).findings()));
    }

    /** Of the files worked on so far, as they were once their spelling was repaired. */
    public Coverage coverage() {
        return coverageByFile.values().stream().reduce(Coverage.NONE, Coverage::plus);
    }

    /** What none of the files checked so far shows on its own, such as a scan that several repeat. */
    public List<Diagnostic> findingsBetweenFiles() {
        List<Diagnostic> diagnostics = new ArrayList<>();
        Map<Source, Suppressions> read = new HashMap<>();
        comparisons.forEach((rule, comparison) -> DeepStack.call(comparison::findings).stream()
                .filter(placed -> !isSuppressed(rule.name(), placed, read))
                .flatMap(placed -> new Found(rule.name(), placed.finding()).diagnostic(placed.script()).stream())
                .forEach(diagnostics::add));
        return List.copyOf(diagnostics);
    }

    /** Repairs spelling, and nothing else. The syntax errors are those that remain. */
    public Optimized fix(Document document) {
        return DeepStack.call(() -> respelt(document).result());
    }

    /** Repairs spelling, then applies every rewrite that passes the gate. */
    public Optimized optimize(Document document) {
        return DeepStack.call(() -> respelt(document).rewrite(gate).result());
    }

    /** Likewise, but leaves alone each rewrite against which {@code objection} gives a reason. */
    public Optimized optimize(Document document, Function<Finding.Rewrite, Optional<String>> objection) {
        Gate stricter = rewrite ->
                objection.apply(rewrite).<Gate.Decision>map(Gate.Stopped::new).orElseGet(() -> gate.check(rewrite));
        return DeepStack.call(() -> respelt(document).rewrite(stricter).result());
    }

    /** {@code read} spares reading a long file again for each of its findings. */
    private static boolean isSuppressed(String rule, Rule.Placed placed, Map<Source, Suppressions> read) {
        Source script = placed.script();
        Span span = placed.finding().span();
        return read.computeIfAbsent(script, Suppressions::in).covers(rule, span)
                || read.computeIfAbsent(script.file(), Suppressions::inShell)
                        .covers(rule, Span.at(script.offsetInFile(span.start())));
    }

    private Revision respelt(Document document) {
        Revision revision = revise(document, inspector(options, targets, Inspector.Aim.REWRITING), script -> {})
                .respell();
        coverageByFile.put(document.file().name(), revision.coverage());
        return revision;
    }

    private Inspector inspector(Options chosen, ScriptTargets engines, Inspector.Aim aim) {
        return new Inspector(chosen, engines, (script, start) -> sessions.start(start, declared.seenBy(script)), aim);
    }

    /** {@code asWritten} sees each script before anything is changed. */
    private static Revision revise(Document document, Inspector inspector, Consumer<BoundScript> asWritten) {
        return new Revision(
                inspector.inspect(document, asWritten),
                next -> inspector.inspect(document.withText(next), script -> {}));
    }
}
