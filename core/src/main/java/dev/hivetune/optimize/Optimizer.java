package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Table;
import dev.hivetune.plan.Binder;
import dev.hivetune.rules.BoundScript;
import dev.hivetune.rules.Rule;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Checks and rewrites scripts. It executes nothing of the user's, and can be shared between threads. The embedded
 * engine starts with the first rewrite to verify, and stops on {@link #close}.
 */
public final class Optimizer implements AutoCloseable {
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
        Catalog catalog = new Catalog(
                options.settings(),
                "default",
                Functions.BUILT_IN,
                name -> options.statistics().definition(name).orElse(Table.UNKNOWN));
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

    /** Syntax errors and findings, in the order of the script. Text that only needs respelling is read as respelt. */
    public List<Diagnostic> check(Source source) {
        return DeepStack.call(() -> new Revision(source, this::inspect).diagnostics());
    }

    /** The findings that no script shows on its own, such as a scan that several repeat. */
    public List<Diagnostic> checkTogether(List<Source> sources) {
        List<BoundScript> scripts =
                sources.stream().map(ScriptParser::parse).map(this::bind).toList();
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (Rule rule : options.rules()) {
            for (Rule.Placed placed : rule.inspectTogether(scripts)) {
                wanted(placed.script().syntax(), List.of(new Found(rule.name(), placed.finding())))
                        .forEach(found ->
                                found.diagnostic(placed.script().source()).ifPresent(diagnostics::add));
            }
        }
        // This comes after the scripts' own checks, perhaps after close().
        options.statistics().release();
        return List.copyOf(diagnostics);
    }

    /** Repairs spelling, and nothing else. The syntax errors are those that remain. */
    public Optimized fix(Source original) {
        Revision revision = new Revision(original, this::inspect);
        revision.respell();
        return revision.result();
    }

    /** Repairs spelling, then applies every rewrite that passes the gate. */
    public Optimized optimize(Source original) {
        Revision revision = new Revision(original, this::inspect);
        revision.respell();
        revision.rewrite(gate);
        return revision.result();
    }

    @Override
    public void close() {
        gate.close();
        options.statistics().release();
    }

    private BoundScript bind(Script script) {
        return BoundScript.of(script, schema.newSession(options.settings()), options.statistics());
    }

    private List<Found> inspect(Script script) {
        List<Found> found = new ArrayList<>();
        BoundScript.inParts(script, schema.newSession(options.settings()), options.statistics(), part -> {
            for (Rule rule : options.rules()) {
                Optional<String> forced =
                        Optional.ofNullable(options.strategies().get(rule.name()));
                rule.inspect(part, forced).forEach(finding -> found.add(new Found(rule.name(), finding)));
            }
        });
        return wanted(script, found);
    }

    /** Every finding passes here, so one that is suppressed is neither reported nor acted on. */
    private static List<Found> wanted(Script script, List<Found> findings) {
        if (findings.isEmpty()) {
            return findings;
        }
        Suppressions suppressions = Suppressions.in(script);
        return findings.stream()
                .filter(found ->
                        !suppressions.covers(found.rule(), found.finding().span()))
                .toList();
    }
}
