package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.optimize.DeclaredTables.ScriptKey;
import dev.hivetune.rules.BoundScript;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Rule;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Files that are read together: the DDL in each is the schema of the rest. Threads may work on them side by side. */
public final class Batch {
    private interface Question {
        List<Finding> put(Rule rule, BoundScript script);
    }

    private final Options options;
    private final Gate gate;
    private final Sessions sessions;
    private final DeclaredTables declared;
    private final Map<String, Rule.Comparison> comparisons = new LinkedHashMap<>();

    Batch(Options options, Gate gate, Sessions sessions, List<Document> documents) {
        this.options = options;
        this.gate = gate;
        this.sessions = sessions;
        this.declared = sessions.declaredIn(documents);
        if (documents.size() > 1) {
            options.rules().forEach(rule -> rule.comparison().ifPresent(found -> comparisons.put(rule.name(), found)));
        }
    }

    /** Those that count as having no DDL because the files, or those of the schema, disagree about them. */
    public List<TableName> conflictingTables() {
        return sessions.conflicting(declared);
    }

    /** Syntax errors and findings, in the order of the file. Text that only needs respelling is read as respelt. */
    public List<Diagnostic> check(Document document) {
        Consumer<BoundScript> compare = script -> comparisons.values().forEach(comparison -> comparison.add(script));
        return DeepStack.call(() -> revise(document, compare, (rule, script) -> reported(rule, script, document))
                .diagnostics());
    }

    /** What none of the files checked so far shows on its own, such as a scan that several repeat. */
    public List<Diagnostic> findingsBetweenFiles() {
        List<Diagnostic> diagnostics = new ArrayList<>();
        Map<Source, Suppressions> read = new HashMap<>();
        comparisons.forEach((rule, comparison) -> DeepStack.call(comparison::findings).stream()
                .filter(placed -> !isSuppressed(rule, placed, read))
                .flatMap(placed -> new Found(rule, placed.finding()).diagnostic(placed.script()).stream())
                .forEach(diagnostics::add));
        return List.copyOf(diagnostics);
    }

    /** Repairs spelling, and nothing else. The syntax errors are those that remain. */
    public Optimized fix(Document document) {
        return DeepStack.call(() -> revise(document).respell().result());
    }

    /** Repairs spelling, then applies every rewrite that passes the gate. */
    public Optimized optimize(Document document) {
        return DeepStack.call(() -> revise(document).respell().rewrite(gate).result());
    }

    /** {@code read} spares reading a long file again for each of its findings. */
    private static boolean isSuppressed(String rule, Rule.Placed placed, Map<Source, Suppressions> read) {
        Source script = placed.script();
        Span span = placed.finding().span();
        return read.computeIfAbsent(script, Suppressions::in).covers(rule, span)
                || read.computeIfAbsent(script.file(), Suppressions::inShell)
                        .covers(rule, Span.at(script.offsetInFile(span.start())));
    }

    private Revision revise(Document document) {
        return revise(document, script -> {}, this::findings);
    }

    /** {@code asWritten} sees each script before anything is changed. */
    private Revision revise(Document document, Consumer<BoundScript> asWritten, Question question) {
        return new Revision(inspect(document, asWritten, question), next -> inspect(next, script -> {}, question));
    }

    private Inspection inspect(Document document, Consumer<BoundScript> observer, Question question) {
        Optional<Problem> foreignMark = document.foreignMark();
        if (foreignMark.isPresent()) {
            return new Inspection(document.file(), List.of(Found.unread(foreignMark.get())), List.of(), List.of());
        }
        if (document.wrapper().isEmpty()) {
            return inspect(document, 0, document.parse(0), observer, question);
        }
        WrapperInspection all = new WrapperInspection(
                document.file(),
                document.wrapper().orElseThrow(),
                options.settings().target());
        for (int index = 0; index < document.scripts().size(); index++) {
            Script script = document.parse(index);
            all.add(index, script, inspect(document, index, script, observer, question));
        }
        return all.joined();
    }

    private Inspection inspect(
            Document document, int index, Script script, Consumer<BoundScript> observer, Question question) {
        Catalog session =
                sessions.start(declared.seenBy(new ScriptKey(document.file().name(), index)));
        List<Found> found = new ArrayList<>();
        BoundScript.inParts(script, session, options.statistics(), part -> {
            observer.accept(part);
            found.addAll(findingsIn(part, question));
        });
        return Inspection.of(script, found);
    }

    private List<Found> findingsIn(BoundScript script, Question question) {
        List<Found> found = new ArrayList<>();
        for (Rule rule : options.rules()) {
            for (Finding finding : question.put(rule, script)) {
                found.add(new Found(rule.name(), finding));
            }
        }
        return found;
    }

    private List<Finding> findings(Rule rule, BoundScript script) {
        return rule.inspect(script, Optional.ofNullable(options.strategies().get(rule.name())));
    }

    /** Only what {@code check} prints. Whether a shell script can take a rewrite depends on its edits, so it keeps them. */
    private List<Finding> reported(Rule rule, BoundScript script, Document document) {
        if (rule.needsStatistics() && !options.strategies().containsKey(rule.name()) && !script.hasStatistics()) {
            return List.of();
        }
        List<Finding> findings = findings(rule, script);
        return findings.isEmpty() || document.isWrapper()
                ? findings
                : findings.stream().map(Found::withoutRewrite).toList();
    }
}
