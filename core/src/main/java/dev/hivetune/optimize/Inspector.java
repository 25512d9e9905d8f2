package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.optimize.DeclaredTables.ScriptKey;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.target.TargetEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Parses and binds a file's scripts, each in the session that {@code sessions} starts, and puts them to the rules. */
record Inspector(Options options, Function<ScriptKey, Catalog> sessions, Aim aim) {
    static final String TOO_MANY = "the file has " + Limits.exceeded(Limits.REWRITES, "rewrites; split it");

    enum Aim {
        /** Only what {@code check} prints is kept. */
        REPORTING,
        REWRITING
    }

    /** {@code observer} sees what the rules see. */
    Inspection inspect(Document document, Consumer<BoundScript> observer) {
        Optional<Problem> foreignMark = document.foreignMark();
        if (foreignMark.isPresent()) {
            return new Inspection(document.file(), List.of(Found.unread(foreignMark.get())), List.of(), List.of());
        }
        String name = document.file().name();
        AtomicInteger rewrites = new AtomicInteger();
        // Whether a shell script can take a rewrite depends on its edits.
        UnaryOperator<List<Finding>> kept = aim == Aim.REWRITING || document.isWrapper()
                ? choices -> withinLimit(choices, rewrites)
                : choices -> List.of(Found.withoutRewrite(choices.get(0)));
        if (!document.isWrapper()) {
            return inspect(new ScriptKey(name, 0), document.parse(0), observer, kept);
        }
        WrapperInspection all = new WrapperInspection(
                document.file(),
                document.wrapper().orElseThrow(),
                options.settings().target());
        for (int index = 0; index < document.scripts().size(); index++) {
            Script script = document.parse(index);
            all.add(index, script, inspect(new ScriptKey(name, index), script, observer, kept));
        }
        return all.joined();
    }

    private Inspection inspect(
            ScriptKey key, Script script, Consumer<BoundScript> observer, UnaryOperator<List<Finding>> kept) {
        List<Found> found = new ArrayList<>();
        Chooser chooser = new Chooser(TargetEngine.HIVE, options.rules(), aim == Aim.REWRITING);
        BoundScript.inParts(script, sessions.apply(key), options.statistics(), part -> {
            observer.accept(part);
            for (Rule rule : options.rules()) {
                for (Finding finding : findings(rule, part)) {
                    kept.apply(chooser.decide(rule, finding))
                            .forEach(decided -> found.add(new Found(rule.name(), decided)));
                }
            }
        });
        return Inspection.of(options.settings().target().read(script), found);
    }

    /** The choices for one place count as one rewrite. */
    private static List<Finding> withinLimit(List<Finding> choices, AtomicInteger rewrites) {
        return choices.get(0).advice() instanceof Finding.Rewrite && rewrites.incrementAndGet() > Limits.REWRITES
                ? List.of(choices.get(0).with(new Finding.Withheld(TOO_MANY)))
                : choices;
    }

    private List<Finding> findings(Rule rule, BoundScript script) {
        Optional<String> forced = Optional.ofNullable(options.strategies().get(rule.name()));
        boolean couldOnlyAskForStatistics = rule.needsStatistics() && forced.isEmpty() && !script.hasStatistics();
        return aim == Aim.REPORTING && couldOnlyAskForStatistics ? List.of() : rule.inspect(script, forced);
    }
}
