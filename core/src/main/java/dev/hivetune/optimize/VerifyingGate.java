package dev.hivetune.optimize;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.SumPrecision;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.build.StatementEdits;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.verify.SearchOptions;
import dev.hivetune.verify.SearchOptions.Allowance;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import dev.hivetune.verify.block.EditedStatement;
import dev.hivetune.verify.block.IsolatedBlock;
import dev.hivetune.verify.table.AssumedTypes;
import dev.hivetune.verify.table.Schema;
import dev.hivetune.verify.table.SchemaInference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Passes a rewrite only if the verifier, given the edited text, runs both forms and finds no difference. */
final class VerifyingGate implements Gate {
    private static final long SEED = 1;

    /** In all, shared among the typings. The count ends a search, so output does not depend on load. */
    private static final int DATABASES = 90;

    /** Only a block with thousands of terms, or one that multiplies its rows, comes near it. */
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private record Forms(Source before, Source after, Schema schema, boolean namesMatter, boolean sumsMayWiden) {
        Set<Allowance> allowances() {
            return sumsMayWiden
                    ? EnumSet.allOf(Allowance.class)
                    : EnumSet.of(Allowance.ROW_ORDER, Allowance.HIVE_VALUES);
        }

        boolean hasUnknownTypes() {
            return !SchemaInference.infer(List.of(ScriptParser.parse(before)), schema, AssumedTypes.NATURAL)
                    .isEmpty();
        }
    }

    private record BlockQuestion(IsolatedBlock block, boolean namesMatter, boolean sumsMayWiden) {}

    /** Copies of a statement for other tables or days are the same block, once they are cut loose. */
    private final Map<BlockQuestion, Decision> decided = new HashMap<>();

    private final Verifier verifier = new Verifier();

    @Override
    public synchronized Decision check(Finding.Rewrite rewrite) {
        if (rewrite.extent() instanceof Extent.Block one) {
            return checkBlock(one, rewrite.edits());
        }
        EditedRange range =
                EditedRange.of(rewrite.extent().first(), rewrite.extent().span(), rewrite.edits());
        return faultIn(range).orElseGet(() -> {
            if (rewrite.extent() instanceof Extent.SettingsOf) {
                return range.changesOnlySettings()
                        ? new Passed("the statement is unchanged, and the settings are restored after it")
                        : ourBug("changes more than settings");
            }
            return compare(range, rewrite.extent().first(), false);
        });
    }

    /** On its own, a block lacks what its rewrite assumes. So then it gets some surroundings, and last its whole statement. */
    private Decision checkBlock(Extent.Block one, Edits all) {
        Span statement = one.statement().syntax().span();
        Edits edits = new Edits(all.list().stream()
                .filter(edit -> !StatementEdits.addsStatements(edit, statement))
                .toList());
        Lazy<EditedRange> whole = new Lazy<>(() -> EditedRange.of(one.statement(), statement, all));
        if (!EditedStatement.stillParses(one.statement().bound(), one.block(), edits)) {
            return ourBug("does not parse");
        }
        Optional<Decision> fault = edits.equals(all) ? Optional.empty() : faultIn(whole.get());
        if (fault.isPresent()) {
            return fault.get();
        }
        IsolatedBlock block = IsolatedBlock.of(one.statement().bound(), one.block(), edits);
        boolean sumsMayWiden = SumPrecision.isUnseen(one.statement().bound(), one.block());
        Decision alone = decided.computeIfAbsent(
                new BlockQuestion(
                        block,
                        !isInsertedByPosition(one) && knowsNames(one.statement(), List.of(one.block())),
                        sumsMayWiden),
                this::compare);
        if (alone instanceof Passed || one.assumptions().isEmpty()) {
            return alone;
        }
        String assumptions = String.join(" and on ", one.assumptions());
        for (Iterator<IsolatedBlock> wider = IsolatedBlock.withSurroundings(
                                one.statement().bound(), one.block(), edits)
                        .iterator();
                wider.hasNext(); ) {
            if (decided.computeIfAbsent(
                            new BlockQuestion(
                                    wider.next(),
                                    !isInsertedByPosition(one)
                                            && knowsNames(
                                                    one.statement(),
                                                    one.statement().blocks()),
                                    sumsMayWiden),
                            this::compare)
                    instanceof Passed passed) {
                return new Passed(passed.evidence() + ", with the queries around it, since it rests on " + assumptions);
            }
        }
        Decision inPlace = compare(whole.get(), one.statement(), sumsMayWiden);
        return inPlace instanceof Passed passed
                ? new Passed(passed.evidence() + ", for the whole statement, since it rests on " + assumptions)
                : inPlace;
    }

    private static Optional<Decision> faultIn(EditedRange range) {
        if (!range.stillParses()) {
            return Optional.of(ourBug("does not parse"));
        }
        return range.leaksSettings() ? Optional.of(ourBug("leaves a setting changed")) : Optional.empty();
    }

    private Decision compare(EditedRange range, ScriptStatement first, boolean sumsMayWiden) {
        return compare(new Forms(
                range.before(),
                range.after(),
                new Schema(range.session(), Map.of()),
                knowsNames(first, first.blocks()),
                sumsMayWiden));
    }

    private Decision compare(BlockQuestion question) {
        IsolatedBlock block = question.block();
        return compare(new Forms(
                new Source("before", block.before()),
                new Source("after", block.after()),
                block.schema(),
                question.namesMatter(),
                question.sumsMayWiden()));
    }

    private Decision compare(Forms forms) {
        List<AssumedTypes> typings =
                forms.hasUnknownTypes() ? List.of(AssumedTypes.values()) : List.of(AssumedTypes.NATURAL);
        List<Verdict.NoDifferenceFound> passes = new ArrayList<>();
        for (AssumedTypes typing : typings) {
            SearchOptions options = new SearchOptions(
                    SEED + passes.size(), DATABASES / typings.size(), LIMIT, typing, forms.allowances());
            Verdict verdict = verifier.verify(forms.before(), forms.after(), forms.schema(), options);
            if (verdict instanceof Verdict.Different different) {
                return ourBug("gave another answer on a database of "
                        + different.database().size() + " rows");
            }
            if (verdict instanceof Verdict.NoDifferenceFound same) {
                if (!same.renamed().isEmpty() && forms.namesMatter()) {
                    return ourBug("renames a column");
                }
                passes.add(same);
            } else if (typing == AssumedTypes.NATURAL || suitsTheOriginal(forms, options)) {
                return new Stopped("the rewrite could not be verified: " + ((Verdict.Undecided) verdict).cause());
            }
        }
        return new Passed(evidence(passes));
    }

    /** A typing under which the original is not even valid says nothing about its rewrite. */
    private boolean suitsTheOriginal(Forms forms, SearchOptions options) {
        return verifier.verify(forms.before(), forms.before(), forms.schema(), options)
                instanceof Verdict.NoDifferenceFound;
    }

    private static boolean isInsertedByPosition(Extent.Block block) {
        return block.statement().syntax() instanceof Statement.Insert insert
                && insert.branches().stream()
                        .anyMatch(branch -> branch.query().span().equals(block.span()));
    }

    /** The verifier numbers the results without an alias. Where the engine names them after their text, the printer keeps that. */
    private static boolean knowsNames(ScriptStatement statement, List<Relation.Block> blocks) {
        return statement.settings().target().dialect().numbersUnnamedColumns()
                || blocks.stream().noneMatch(Relation.Block::hasUnnamedItem);
    }

    private static Stopped ourBug(String fault) {
        return new Stopped("the rewrite " + fault + ", which is a bug in hivetune; the original is kept");
    }

    private static String evidence(List<Verdict.NoDifferenceFound> passes) {
        Verdict.Coverage coverage = passes.get(0).coverage();
        return "no difference found on "
                + passes.stream().mapToInt(Verdict.NoDifferenceFound::databases).sum() + " databases"
                + (passes.size() > 1 ? " under " + passes.size() + " typings" : "")
                + (coverage.conditions() == 0
                        ? ""
                        : ", with " + coverage.covered() + " of " + coverage.conditions()
                                + " conditions seen both ways");
    }

    @Override
    public synchronized void close() {
        verifier.close();
    }
}
