package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Rule;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Checks and rewrites scripts. It executes nothing of the user's, and can be shared between threads. The embedded engine starts with the first rewrite to verify, and stops on {@link #close}. */
public final class Optimizer implements AutoCloseable {
    /** Each round unpacks one level of nested blocks, so only a rule that never settles could need more. */
    private static final int MAX_ROUNDS = 1000;

    private record Found(BoundStatement statement, Rule rule, Finding finding) {}

    private final Options options;
    private final Gate gate;
    private final Catalog schema;
    private final List<Diagnostic> schemaErrors;

    public Optimizer(Options options) {
        this(options, new VerifyingGate());
    }

    Optimizer(Options options, Gate gate) {
        this.options = options;
        this.gate = gate;
        Catalog catalog = new Catalog(options.settings());
        List<Diagnostic> errors = new ArrayList<>();
        for (Source source : options.schema()) {
            Script script = ScriptParser.parse(source);
            errors.addAll(Diagnostic.syntaxErrors(script));
            Binder.bind(script, catalog);
            catalog = catalog.newSession(options.settings());
        }
        this.schema = catalog;
        this.schemaErrors = List.copyOf(errors);
    }

    /** The schema's statements that did not parse. Their tables count as having no DDL. */
    public List<Diagnostic> schemaErrors() {
        return schemaErrors;
    }

    /** Syntax errors and findings, in the order of the script. */
    public List<Diagnostic> check(Source source) {
        Script script = ScriptParser.parse(source);
        List<Diagnostic> diagnostics = new ArrayList<>(Diagnostic.syntaxErrors(script));
        for (Found found : inspect(script)) {
            Finding finding = found.finding();
            if (!(finding.advice() instanceof Finding.Harmless)) {
                String advice = finding.advice() instanceof Finding.Withheld withheld
                        ? "not rewritten: " + withheld.reason()
                        : "hivetune optimize rewrites it";
                diagnostics.add(new Diagnostic(
                        source,
                        finding.span().start(),
                        found.rule().name(),
                        finding.severity(),
                        finding.message() + "; " + advice));
            }
        }
        return inOrder(diagnostics, diagnostic -> diagnostic);
    }

    /** Applies the rewrites that do not overlap, parses the result again, and repeats until none is left. */
    public Optimized optimize(Source original) {
        Script first = ScriptParser.parse(original);
        Run run = new Run(original);
        Script script = first;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Edits edits = run.round(inspect(script));
            if (edits.list().isEmpty()) {
                return new Optimized(
                        original,
                        script.source().text(),
                        inOrder(run.changes, Optimized.Change::finding),
                        inOrder(run.leftAlone.values(), Optimized.LeftAlone::finding),
                        Diagnostic.syntaxErrors(first));
            }
            script = ScriptParser.parse(new Source(original.name(), edits.applyTo(script.source())));
        }
        throw new IllegalStateException("the rules keep rewriting " + original.name());
    }

    @Override
    public void close() {
        gate.close();
    }

    private List<Found> inspect(Script script) {
        List<Found> found = new ArrayList<>();
        for (BoundStatement statement : Binder.bind(script, schema.newSession(options.settings()))) {
            for (Rule rule : options.rules()) {
                Optional<String> forced =
                        Optional.ofNullable(options.strategies().get(rule.name()));
                rule.inspect(statement, forced).forEach(finding -> found.add(new Found(statement, rule, finding)));
            }
        }
        return found;
    }

    private static <T> List<T> inOrder(Collection<T> items, Function<T, Diagnostic> finding) {
        return items.stream()
                .sorted(Comparator.comparingInt(item -> finding.apply(item).offset()))
                .toList();
    }

    /** What has been done to one script so far. */
    private final class Run {
        private record Place(String rule, int offset) {}

        private final Source original;
        private final Deque<Edits> history = new ArrayDeque<>();
        private final List<Optimized.Change> changes = new ArrayList<>();
        private final Map<Place, Optimized.LeftAlone> leftAlone = new HashMap<>();
        private final Set<Place> stopped = new HashSet<>();

        Run(Source original) {
            this.original = original;
        }

        Edits round(List<Found> findings) {
            NavigableMap<Integer, Span> rewritten = new TreeMap<>();
            List<Edit> edits = new ArrayList<>();
            for (Found found : findings) {
                Finding finding = found.finding();
                Diagnostic at = new Diagnostic(
                        original,
                        originalOffset(finding.span().start()),
                        found.rule().name(),
                        finding.severity(),
                        finding.message());
                Place place = new Place(at.rule(), at.offset());
                if (!(finding.advice() instanceof Finding.Rewrite rewrite)) {
                    // Later rounds also meet the rules' own output, which is nothing to tell the user about.
                    if (history.isEmpty()) {
                        leftAlone.put(place, new Optimized.LeftAlone(at, reason(finding.advice())));
                    }
                } else if (!stopped.contains(place)
                        && isFree(rewrite.block().syntax().span(), rewritten)) {
                    Gate.Decision verdict = gate.check(found.statement(), rewrite);
                    if (verdict instanceof Gate.Passed passed) {
                        rewritten.put(
                                rewrite.block().syntax().span().start(),
                                rewrite.block().syntax().span());
                        edits.addAll(rewrite.edits().list());
                        changes.add(new Optimized.Change(at, rewrite.strategy(), rewrite.gain(), passed.evidence()));
                        leftAlone.remove(place);
                    } else {
                        stopped.add(place);
                        leftAlone.put(place, new Optimized.LeftAlone(at, ((Gate.Stopped) verdict).reason()));
                    }
                }
            }
            history.push(new Edits(edits));
            return history.element();
        }

        private static boolean isFree(Span span, NavigableMap<Integer, Span> taken) {
            Map.Entry<Integer, Span> nearest = taken.lowerEntry(span.end());
            return nearest == null || !nearest.getValue().overlaps(span);
        }

        private static String reason(Finding.Advice advice) {
            return advice instanceof Finding.Withheld withheld
                    ? withheld.reason()
                    : ((Finding.Harmless) advice).reason();
        }

        private int originalOffset(int offset) {
            int mapped = offset;
            for (Edits edits : history) {
                mapped = edits.offsetBefore(mapped);
            }
            return mapped;
        }
    }
}
