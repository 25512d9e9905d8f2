package dev.hivetune.optimize;

import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import java.util.List;

/**
 * Checks and rewrites scripts. It executes nothing of the user's, and can be shared between threads. The embedded
 * engine starts with the first rewrite to verify, and stops on {@link #close}.
 */
public final class Optimizer implements AutoCloseable {
    private final Options options;
    private final Gate gate;
    private final Sessions sessions;

    public Optimizer(Options options) {
        this(options, new VerifyingGate());
    }

    Optimizer(Options options, Gate gate) {
        this.options = options;
        this.gate = gate;
        this.sessions = DeepStack.call(() -> new Sessions(options));
    }

    /** The schema's statements that did not parse, whose tables count as having no DDL, and a note on pasted text. */
    public List<Diagnostic> schemaErrors() {
        return sessions.schemaErrors();
    }

    public Batch batch(List<Document> documents) {
        return DeepStack.call(() -> new Batch(options, gate, sessions, documents));
    }

    /** With other rules than its own. */
    public Batch batch(List<Document> documents, List<Rule> rules) {
        return DeepStack.call(() -> new Batch(options.withRules(rules), gate, sessions, documents));
    }

    /** {@link Batch#check} for a file on its own, with one finding for all that one cure mends. */
    public List<Diagnostic> check(Source file) {
        Document document = Document.of(file);
        return new SharedCures(false).inFile(batch(List.of(document)).check(document));
    }

    /** {@link Batch#optimize} for a file on its own. */
    public Optimized optimize(Source file) {
        Document document = Document.of(file);
        return batch(List.of(document)).optimize(document);
    }

    @Override
    public void close() {
        gate.close();
        options.statistics().release();
    }
}
