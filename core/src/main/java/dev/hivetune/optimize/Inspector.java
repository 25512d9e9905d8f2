package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.optimize.DeclaredTables.ScriptKey;
import dev.hivetune.rules.BoundScript;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Rule;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.tree.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Parses and binds a file's scripts, each in the session that {@code sessions} starts, and puts them to the rules. */
record Inspector(Options options, Function<ScriptKey, Catalog> sessions, Aim aim) {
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
        if (!document.isWrapper()) {
            return inspect(document, 0, document.parse(0), observer);
        }
        WrapperInspection all = new WrapperInspection(
                document.file(),
                document.wrapper().orElseThrow(),
                options.settings().target());
        for (int index = 0; index < document.scripts().size(); index++) {
            Script script = document.parse(index);
            all.add(index, script, inspect(document, index, script, observer));
        }
        return all.joined();
    }

    private Inspection inspect(Document document, int index, Script script, Consumer<BoundScript> observer) {
        // Whether a shell script can take a rewrite depends on its edits.
        boolean needsRewrites = aim == Aim.REWRITING || document.isWrapper();
        Catalog session = sessions.apply(new ScriptKey(document.file().name(), index));
        List<Found> found = new ArrayList<>();
        BoundScript.inParts(script, session, options.statistics(), part -> {
            observer.accept(part);
            for (Rule rule : options.rules()) {
                for (Finding finding : findings(rule, part)) {
                    found.add(new Found(rule.name(), needsRewrites ? finding : Found.withoutRewrite(finding)));
                }
            }
        });
        return Inspection.of(script, found);
    }

    private List<Finding> findings(Rule rule, BoundScript script) {
        Optional<String> forced = Optional.ofNullable(options.strategies().get(rule.name()));
        boolean couldOnlyAskForStatistics = rule.needsStatistics() && forced.isEmpty() && !script.hasStatistics();
        return aim == Aim.REPORTING && couldOnlyAskForStatistics ? List.of() : rule.inspect(script, forced);
    }
}
