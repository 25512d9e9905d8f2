package dev.hivetune.rules.settings;

import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Shuffles;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.build.ScopedSettings;
import dev.hivetune.rewrite.build.ScopedSettings.Setting;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;

/** Whether a statement's largest shuffle gets about as many reducers as its size asks for. */
record ReducerCount(ScriptStatement statement, Cluster cluster, Shuffles.Shuffle shuffle) {
    /** Estimates are rough, so only a count that is off by this factor is worth a word. */
    private static final double TOLERANCE = 4;

    /** This many idle reducers cost little. */
    private static final long FEW = 32;

    private static final long LEAST_BYTES_PER_REDUCER = 16_000_000;

    long needed() {
        return cluster.reducersFor(shuffle.bytes());
    }

    /** Tez estimates the shuffle itself, and corrects for compression. */
    long planned() {
        return cluster.fixedReducers()
                .orElse(cluster.isMapReduce() ? cluster.reducersFor(shuffle.diskBytes()) : needed());
    }

    Optional<Finding> finding() {
        if ((double) needed() >= TOLERANCE * (double) planned()) {
            return Optional.of(finding("too few", moreReducers()));
        }
        if (cluster.fixedReducers().isPresent() && planned() > FEW && writesFiles() && hasFarTooMany()) {
            return Optional.of(finding(
                    "too many",
                    new Finding.Suggestion("each can leave a small file; " + arithmetic() + "; "
                            + ScopedSettings.asText(List.of(new Setting(countKey(), "-1"))) + " lets Hive choose")));
        }
        return Optional.empty();
    }

    /** The count holds for every shuffle of the statement, also for those that could not be estimated. */
    private boolean hasFarTooMany() {
        double bytes = Math.max(shuffle.bytes(), Shuffles.largestInput(statement.bound(), statement.estimator()));
        return (double) planned() >= TOLERANCE * (double) cluster.reducersFor(bytes) && Double.isFinite(bytes);
    }

    private Finding finding(String verdict, Finding.Advice advice) {
        String count = planned() == 1 ? "1 reducer is" : planned() + " reducers are";
        String cause = cluster.fixedReducers().isPresent()
                ? countKey().key()
                : "Hive counts only the " + Amounts.bytes(shuffle.diskBytes()) + " on disk";
        return new Finding(
                shuffle.span(),
                Severity.WARNING,
                "%s %s for a shuffle of about %s (%s)".formatted(count, verdict, Amounts.bytes(shuffle.bytes()), cause),
                advice);
    }

    private Finding.Advice moreReducers() {
        long perReducer = Math.max(
                LEAST_BYTES_PER_REDUCER, Math.round(shuffle.diskBytes() / (double) needed() / 1e6) * 1_000_000);
        if (cluster.fixedReducers().isEmpty() && perReducer >= cluster.bytesPerReducer()) {
            return new Finding.Harmless(
                    HiveSetting.BYTES_PER_REDUCER + " is already so low that lowering it would not help");
        }
        // Lowering the bytes keeps the count in step with the data, and with each of the statement's jobs.
        List<Setting> settings = List.of(
                cluster.fixedReducers().isPresent()
                        ? new Setting(countKey(), String.valueOf(needed()))
                        : new Setting(HiveSetting.BYTES_PER_REDUCER, String.valueOf(perReducer)));
        long reached = cluster.fixedReducers().isPresent()
                ? needed()
                : Math.min(needed(), (long) Math.ceil(shuffle.diskBytes() / (double) perReducer));
        return ScopedSettings.rewrite(statement, settings, "reducer-count", gain(reached))
                .filter(rewrite -> !dependsOnTheCount())
                .orElseGet(() -> new Finding.Suggestion(arithmetic() + "; unless the order or the number of its files"
                        + " matters, " + ScopedSettings.asText(settings)));
    }

    private Gain gain(long reached) {
        return Gain.estimated(
                "%d reducers instead of %d, each with about %s instead of %s"
                        .formatted(
                                reached,
                                planned(),
                                Amounts.bytes(shuffle.bytes() / (double) reached),
                                Amounts.bytes(shuffle.bytes() / (double) planned())),
                shuffle.load(cluster, planned()),
                shuffle.load(cluster, reached),
                arithmetic());
    }

    private String arithmetic() {
        return "%s / %s a reducer = %d%s"
                .formatted(
                        Amounts.bytes(shuffle.bytes()),
                        Amounts.bytes((double) cluster.bytesPerReducer()),
                        needed(),
                        needed() == cluster.maxReducers() ? " (" + HiveSetting.MAX_REDUCERS + ")" : "");
    }

    /** SORT BY orders each reducer's rows on their own, and one reducer is the usual way to ask for one file. */
    private boolean dependsOnTheCount() {
        Determinism determinism = new Determinism(statement.functions());
        return (cluster.fixedReducers().orElse(0) == 1 && writesFiles())
                || writesDynamicPartitions()
                || Cluster.REDUCER_COUNT.stream().allMatch(statement.settings()::isSet)
                || statement.bound().results().stream()
                        .anyMatch(result ->
                                determinism.whyNondeterministic(result).isPresent())
                || statement.bound().results().stream()
                        .flatMap(result -> result.descendants().stream())
                        .map(Relation::arrangement)
                        .anyMatch(clauses ->
                                clauses.keys().size() > clauses.orderBy().size());
    }

    /** Each reducer may then write a file into each partition, and Hive caps the files that a job creates. */
    private boolean writesDynamicPartitions() {
        return statement.syntax() instanceof Statement.Insert insert
                && insert.branches().stream()
                        .anyMatch(branch -> branch.destination() instanceof Destination.IntoTable into
                                && into.partition()
                                        .map(spec -> spec.entries().stream()
                                                .anyMatch(entry -> entry.value().isEmpty()))
                                        .orElseGet(() -> !statement
                                                .find(into.table())
                                                .partitionColumns()
                                                .isEmpty()));
    }

    private boolean writesFiles() {
        return !(statement.syntax() instanceof Statement.QueryStatement);
    }

    private HiveSetting countKey() {
        return Cluster.REDUCER_COUNT.stream()
                .filter(key -> cluster.positive(key).isPresent())
                .findFirst()
                .orElseThrow();
    }
}
