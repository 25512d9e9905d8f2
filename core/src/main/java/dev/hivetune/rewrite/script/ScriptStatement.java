package dev.hivetune.rewrite.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.CostModel;
import dev.hivetune.cost.Costing;
import dev.hivetune.cost.Estimator;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Effects;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Nullability;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A statement in its place in a script. What several rules ask about it is worked out once, for the first that asks. */
public final class ScriptStatement {
    private final BoundStatement bound;
    private final int index;
    private final History earlier;
    private final Set<TableName> reads;
    private final Effects effects;
    private @Nullable Estimator estimator;
    private @Nullable Costing costing;
    private @Nullable Nullability nullability;
    private @Nullable PlanProperties properties;

    ScriptStatement(BoundStatement bound, int index, History earlier, Effects effects) {
        this.bound = bound;
        this.index = index;
        this.earlier = earlier;
        this.reads = Effects.reads(bound);
        this.effects = effects;
    }

    public BoundStatement bound() {
        return bound;
    }

    public int index() {
        return index;
    }

    public History earlier() {
        return earlier;
    }

    /** The session just before it. Ask it, but apply nothing to it. */
    public Catalog catalog() {
        return earlier.catalog();
    }

    /** Of the permanent tables that the script has not replaced so far. */
    public Statistics statistics() {
        return earlier.statistics();
    }

    /** The tables that it scans, through views too. */
    public Set<TableName> reads() {
        return reads;
    }

    /** The tables whose rows or definition it changes. */
    public Set<TableName> writes() {
        return effects.writtenTables();
    }

    public Effects effects() {
        return effects;
    }

    public Statement syntax() {
        return bound.syntax();
    }

    public Source source() {
        return bound.source();
    }

    public Settings settings() {
        return bound.settings();
    }

    /** For a message: Hive or Spark. */
    public String engineName() {
        return EngineFamily.of(settings().target()).title();
    }

    public Bindings bindings() {
        return bound.bindings();
    }

    public Functions functions() {
        return bound.functions();
    }

    public List<Relation.Block> blocks() {
        return bound.blocks();
    }

    public boolean hasBlock(Predicate<Relation.Block> test) {
        for (Relation.Block block : blocks()) {
            if (test.test(block)) {
                return true;
            }
        }
        return false;
    }

    public Cluster cluster() {
        return new Cluster(settings());
    }

    public Estimator estimator() {
        if (estimator == null) {
            estimator = new Estimator(bound, statistics());
        }
        return estimator;
    }

    /** One baseline, whichever rule's candidates are compared with it. */
    public Costing costing(CostModel model) {
        if (costing == null) {
            costing = model.costing(List.of(bound), statistics());
        }
        return costing;
    }

    public Nullability nullability() {
        if (nullability == null) {
            nullability = new Nullability(bound, statistics());
        }
        return nullability;
    }

    public PlanProperties properties() {
        if (properties == null) {
            properties = new PlanProperties(bound, this::find);
        }
        return properties;
    }

    public Table find(QualifiedName name) {
        return catalog().find(resolve(name));
    }

    public TableName resolve(QualifiedName name) {
        return catalog().resolve(name);
    }

    /** Whether any table that it reads has statistics. */
    public boolean hasStatistics() {
        for (TableName table : reads) {
            if (statistics().table(table).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** Whether every table that it reads has statistics. */
    public boolean isFullyMeasured() {
        return reads.stream().allMatch(table -> statistics().table(table).isPresent());
    }

    /** Hive does not blank such a key where WHERE pins it to a constant, so moving a filter can change the rows. */
    public boolean hasGroupingSets() {
        return hasBlock(Blocks::hasGroupingSets);
    }

    /** Whether Hive runs its queries now, which it does not for a view. */
    public boolean runsQuery() {
        return !bound.results().isEmpty() && !(syntax() instanceof Statement.CreateView);
    }

    public boolean runsJoin() {
        return runsQuery() && hasBlock(Blocks::hasJoin);
    }
}
