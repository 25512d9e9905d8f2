package dev.hivetune.rules.join;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.ScopedSettings;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Another strategy, with an optimization switched off for the statement. It is chosen where a hazard stops the plain one. */
public record WithSettingOff<S>(Strategy<S> plain, HiveSetting setting, Function<S, ScriptStatement> statementOf)
        implements Strategy<S> {
    @Override
    public String name() {
        return plain.name();
    }

    @Override
    public boolean suits(S site, boolean measured) {
        return plain.suits(site, measured) && mayBeOnAt(site);
    }

    @Override
    public Offer offer(S site) {
        Offer offer = plain.offer(site);
        if (!(offer instanceof Candidate candidate) || !mayBeOnAt(site)) {
            return offer;
        }
        List<QueryChange> changes = new ArrayList<>(candidate.changes());
        changes.add(new QueryChange.SetForStatement(List.of(new ScopedSettings.Setting(setting, "false"))));
        return new Candidate(
                candidate.effect() + ", and " + setting + "=false avoids a bug in Hive 3",
                changes,
                candidate.block(),
                candidate.assumptions());
    }

    private boolean mayBeOnAt(S site) {
        Settings settings = statementOf.apply(site).settings();
        return !settings.target().isSpark() && settings.mayBeOn(setting);
    }
}
