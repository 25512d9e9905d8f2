package dev.hivetune.sharing;

import dev.hivetune.cost.Workload;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.target.PlanChange;
import dev.hivetune.target.TargetEngine;
import dev.hivetune.verify.SearchOptions;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import dev.hivetune.verify.table.AssumedTypes;
import dev.hivetune.verify.table.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One place, and how it would read a shared table. */
record PlannedReader(WorkPlace place, SharedWork work, SharedTable table) {
    /** As many as the gate of {@code optimize} tries. The count ends the search, so the verdict does not depend on load. */
    private static final SearchOptions SEARCH = new SearchOptions(
            1,
            90,
            Duration.ofMinutes(2),
            AssumedTypes.NATURAL,
            Set.of(SearchOptions.Allowance.ROW_ORDER, SearchOptions.Allowance.HIVE_VALUES));

    /** In the cost model's units. The statement takes {@code before} as written, and {@code after} once the table is there. */
    record Costs(double before, double build, double after, boolean isMeasured) {}

    /** Readers that are copies of one another have equal inputs, and are verified only once. */
    record VerifierInput(String database, String before, String after) {}

    VerifierInput verifierInput() {
        return new VerifierInput(
                place.session().database(), work.standaloneText(List.of()), work.standaloneText(edits()));
    }

    List<Edit> edits() {
        return work.editsFor(table);
    }

    /** The table's statement, and then the reader's. */
    private List<ScriptStatement> planned() {
        return place.bind(table.asTemporary()
                + new Edits(edits()).applyTo(work.statement().source()));
    }

    /** Why the reader must stay as it is, if that shows without running anything. */
    Optional<String> obstacle() {
        List<ScriptStatement> planned = planned();
        ScriptStatement before = work.statement();
        if (planned.size() != 2
                || !planned.stream().allMatch(ScriptStatement::runsQuery)
                || planned.stream()
                                .mapToInt(next -> next.bindings().problems().size())
                                .sum()
                        > before.bindings().problems().size()) {
            return Optional.of("some of its column names would not resolve against a shared table");
        }
        List<Relation.Block> around = before.blocks().stream()
                .filter(block -> block.syntax().span().contains(work.span()))
                .toList();
        return engine().hazardTo(new PlanChange(
                before.properties(),
                around,
                List.of(),
                List.of(),
                before.properties(),
                planned.get(1).properties(),
                List.of()));
    }

    Costs costs() {
        Workload workload = new Workload(List.of(work.statement().bound()), place.statistics(), engine().costs());
        List<BoundStatement> planned =
                planned().stream().map(ScriptStatement::bound).toList();
        double before = workload.costs().get(0).effort().work();
        double build = before * workload.shareLeftBy(planned.subList(0, 1)).work();
        return new Costs(
                before,
                build,
                Math.max(0, before * workload.shareLeftBy(planned).work() - build),
                workload.isMeasured());
    }

    /** Compares the query as written with the table's statement followed by the edited query. */
    Verdict verify(Verifier verifier) {
        String drop = ";\nDROP TABLE " + StatementText.nameOf(table.name()) + ";\n";
        VerifierInput verifierInput = verifierInput();
        return verifier.verify(
                new Source("before", verifierInput.before() + ";\n"),
                new Source("after", table.asTemporary() + verifierInput.after() + drop),
                new Schema(place.session(), Map.of()),
                SEARCH);
    }

    private TargetEngine engine() {
        return TargetEngine.of(place.session().settings().target());
    }
}
