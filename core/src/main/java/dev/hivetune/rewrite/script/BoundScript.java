package dev.hivetune.rewrite.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Effects;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * What a rule sees: a script's text, and statements with the session as it stands at each.
 *
 * @param statements all of the script's, or of a long script a run of them
 */
public record BoundScript(Script syntax, List<ScriptStatement> statements) {
    /** In characters. A bound plan takes many times the memory of its text, so only this much is bound at a time. */
    private static final int PART_LENGTH = 1 << 18;

    /** Shows a script one run of statements after another. All but very long scripts have just one. {@code session} follows them. */
    public static void inParts(Script parsed, Catalog session, Statistics statistics, Consumer<BoundScript> reader) {
        Script script = session.settings().target().read(parsed);
        Timeline timeline = new Timeline(session, statistics);
        int next = 0;
        do {
            BoundScript part = part(script, next, session, timeline);
            reader.accept(part);
            next += part.statements().size();
        } while (next < script.statements().size());
    }

    private static BoundScript part(Script script, int first, Catalog session, Timeline timeline) {
        List<Statement> all = script.statements();
        List<ScriptStatement> statements = new ArrayList<>();
        for (int index = first;
                index < all.size()
                        && all.get(index).span().start() - all.get(first).span().start() < PART_LENGTH;
                index++) {
            Statement statement = all.get(index);
            History earlier = timeline.before(index);
            Effects effects = Effects.of(script.source(), statement, session);
            timeline.record(index, statement, effects);
            BoundStatement bound = Binder.follow(script.source(), statement, session);
            statements.add(new ScriptStatement(bound, index, earlier, effects));
        }
        return new BoundScript(script, List.copyOf(statements));
    }

    public boolean isFirstPart() {
        return statements.isEmpty() || statements.get(0).index() == 0;
    }

    public boolean hasStatistics() {
        for (ScriptStatement statement : statements) {
            if (statement.runsQuery() && statement.hasStatistics()) {
                return true;
            }
        }
        return false;
    }

    public Source source() {
        return syntax.source();
    }
}
