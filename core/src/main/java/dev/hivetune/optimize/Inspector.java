package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.optimize.DeclaredTables.ScriptKey;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.parse.OtherDialect;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.target.TargetEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Parses and binds a file's scripts, each in the session that {@code sessions} starts, and puts them to the rules. */
record Inspector(
        Options options, ScriptTargets targets, BiFunction<ScriptKey, ScriptTargets.Start, Catalog> sessions, Aim aim) {
    static final String TOO_MANY = "the file has " + Limits.exceeded(Limits.REWRITES, "rewrites; split it");

    enum Aim {
        /** Only what {@code check} prints is kept. */
        REPORTING,
        /** The best rewrite of each place is kept, with no look at those that it would make possible. */
        ESTIMATING,
        REWRITING
    }

    /** {@code observer} sees what the rules see. */
    Inspection inspect(Document document, Consumer<BoundScript> observer) {
        Optional<OtherDialect.Evidence> foreignMark = document.foreignMark();
        if (foreignMark.isPresent()) {
            return new Inspection(
                    document.file(),
                    List.of(Found.unread(foreignMark.get().problem())),
                    List.of(),
                    List.of(),
                    Coverage.of(
                            foreignMark.get().dialect(),
                            0,
                            ScriptParser.split(document.file()).size()));
        }
        String name = document.file().name();
        AtomicInteger rewrites = new AtomicInteger();
        List<ScriptTargets.Start> starts = document.isWrapper() ? List.of() : targets.of(document);
        // Whether a shell script, or a second engine, can take a rewrite depends on its edits.
        UnaryOperator<List<Finding>> kept = aim != Aim.REPORTING || starts.size() != 1
                ? choices -> withinLimit(choices, rewrites)
                : choices -> List.of(Found.withoutRewrite(choices.get(0)));
        if (!document.isWrapper()) {
            Script script = document.parse(0);
            // What one of two engines would change is no finding between files.
            Consumer<BoundScript> reader = starts.size() == 1 ? observer : part -> {};
            return starts.stream()
                    .map(start -> inspect(new ScriptKey(name, 0), script, start, reader, kept))
                    .reduce(SharedInspection::of)
                    .orElseThrow();
        }
        Wrapper wrapper = document.wrapper().orElseThrow();
        WrapperInspection all = new WrapperInspection(document.file(), wrapper);
        for (int index = 0; index < document.scripts().size(); index++) {
            Script script = document.parse(index);
            ScriptTargets.Start start = targets.of(document, wrapper.scripts().get(index));
            all.add(
                    index,
                    start.target().read(script),
                    start.target(),
                    inspect(new ScriptKey(name, index), script, start, observer, kept));
        }
        return all.joined(targets.given(document));
    }

    private Inspection inspect(
            ScriptKey key,
            Script script,
            ScriptTargets.Start start,
            Consumer<BoundScript> observer,
            UnaryOperator<List<Finding>> kept) {
        List<Rule> rules = options.rules().stream()
                .filter(rule -> rule.appliesTo(start.target()))
                .toList();
        List<Found> found = new ArrayList<>();
        Chooser chooser = new Chooser(
                TargetEngine.of(start.target()), aim == Aim.ESTIMATING ? List.of() : rules, aim != Aim.REPORTING);
        BoundScript.inParts(script, sessions.apply(key, start), options.statistics(), part -> {
            observer.accept(part);
            for (Rule rule : rules) {
                for (Finding finding : findings(rule, part)) {
                    kept.apply(chooser.decide(rule, finding))
                            .forEach(decided -> found.add(new Found(rule.name(), decided)));
                }
            }
        });
        return Inspection.of(start.target().read(script), start.target(), found);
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
        return aim != Aim.REWRITING && couldOnlyAskForStatistics ? List.of() : rule.inspect(script, forced);
    }
}
