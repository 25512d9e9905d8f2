package dev.hivetune.optimize;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Target;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.shell.EmbeddedScript;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.shell.WriteBack;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Joins the inspections of a shell file's scripts into one. A text may be in several scripts, as with
 * {@code hive -e "$a"} and {@code hive -e "$a$b"}: it is reported once, and changed only if all of them ask for the same.
 */
final class WrapperInspection {
    private record Placed(EmbeddedScript script, Found found, Optional<WriteBack> writeBack) {
        WriteBack.Written written() {
            return (WriteBack.Written) writeBack.orElseThrow();
        }
    }

    /** New lines are indented to where a statement starts, which may differ from script to script. */
    private record Change(String rule, List<Edit> unindented) {
        static Change of(Found found, WriteBack.Written written) {
            return new Change(
                    found.rule(),
                    written.edits().list().stream()
                            .map(edit ->
                                    new Edit(edit.span(), edit.replacement().replaceAll("\n[ \t]+", "\n")))
                            .toList());
        }
    }

    /** The chooser's rewrites for one place differ in their effect. */
    private record Identity(String rule, int offset, String message, String effect) {}

    private final Source file;
    private final Wrapper wrapper;

    private final Suppressions suppressions;
    private final List<Placed> placed = new ArrayList<>();
    private final Map<Change, List<Placed>> changes = new LinkedHashMap<>();
    private final Map<Identity, Found> findings = new LinkedHashMap<>();
    private final Set<Diagnostic> syntaxErrors = new LinkedHashSet<>();
    private final Set<Diagnostic> remarks = new LinkedHashSet<>();

    private Coverage coverage = Coverage.NONE;

    /** Reading the file again for each change would take time for the square of its length. */
    private final Lazy<Set<WriteBack.Written>> readBackTogether = new Lazy<>(this::readBackTogether);

    WrapperInspection(Source file, Wrapper wrapper) {
        this.file = file;

        this.wrapper = wrapper;
        this.suppressions = Suppressions.in(file, wrapper.comments());
        wrapper.refusal().ifPresent(limit -> syntaxErrors.add(Diagnostic.syntaxError(file, limit)));
        remarks.addAll(suppressions.unknownRules());
    }

    /** Once every script has been added. {@code given} is the file's target, for SQL whose client is not known. */
    Inspection joined(Target given) {
        for (Problem lost : wrapper.unfollowed()) {
            coverage = coverage.plus(Coverage.of(
                    (wrapper.isForSpark(lost) ? EngineFamily.SPARK : EngineFamily.of(given)).title(), 0, 1));
        }
        placed.forEach(next -> keep(inFile(next)));
        wrapper.unfollowed().stream()
                .map(Found::unread)
                .filter(found ->
                        !suppressions.covers(found.rule(), found.finding().span()))
                .forEach(this::keep);
        return new Inspection(
                file, List.copyOf(findings.values()), List.copyOf(syntaxErrors), List.copyOf(remarks), coverage);
    }

    /** Of the script with that index. */
    void add(int index, Script parsed, Target target, Inspection inspection) {
        EmbeddedScript script = wrapper.scripts().get(index);
        syntaxErrors.addAll(inspection.syntaxErrors());
        remarks.addAll(inspection.remarks());
        coverage = coverage.plus(Coverage.of(
                target,
                parsed.statements().stream()
                        .filter(statement -> !script.isImplied(statement.span()))
                        .toList(),
                statement -> script.doubtAt(statement.span().start()).isPresent()));
        Stream<Found> unknownStatements = parsed.statements().stream()
                .filter(statement -> statement instanceof Statement.Opaque opaque
                        && opaque.gap().isEmpty())
                .map(statement -> Found.unread(new Problem(statement.span(), "")))
                .filter(found -> script.doubtAt(found.finding().span().start()).isPresent());
        for (Found found :
                Stream.concat(inspection.findings().stream(), unknownStatements).toList()) {
            if (!suppressions.covers(found.rule(), spanInFile(script, found))
                    && !suppressions.covers(found.rule(), Span.at(script.callOffset()))) {
                Placed next = new Placed(
                        script,
                        found,
                        found.patch()
                                .map(patch -> wrapper.write(script, patch.reach(), patch.edits(), target.dialect())));
                placed.add(next);
                if (next.writeBack().orElse(null) instanceof WriteBack.Written written) {
                    changes.computeIfAbsent(Change.of(found, written), key -> new ArrayList<>())
                            .add(next);
                }
            }
        }
    }

    private Found inFile(Placed next) {
        Found found = next.found();
        Span span = spanInFile(next.script(), found);
        if (found.finding().severity() == Severity.NOTE) {
            Optional<String> doubt =
                    next.script().doubtAt(found.finding().span().start());
            return doubt.map(reason -> Found.unread(new Problem(span, reason)))
                    .orElse(found.at(span, Optional.empty()));
        }
        if (!(next.writeBack().orElse(null) instanceof WriteBack.Written written)) {
            return next.writeBack().orElse(null) instanceof WriteBack.Refused refused
                    ? found.withheld(span, refused.reason())
                    : found.at(span, Optional.empty());
        }
        List<Placed> agreeing = requireNonNull(changes.get(Change.of(found, written)));
        if (agreeing.size() != uses(next)) {
            return found.withheld(span, "this text also reaches Hive in another way, where the change does not hold");
        }
        List<Finding.Rewrite> claims = agreeing.stream()
                .flatMap(other -> other.found().patch().orElseThrow().claims().stream())
                .toList();
        return found.at(
                span,
                Optional.of(new Patch(
                        written.reach(),
                        written.edits(),
                        claims,
                        () -> readBackTogether.get().contains(written)
                                || !wrapper.readBack(List.of(List.of(written))).isEmpty())));
    }

    private long uses(Placed change) {
        return wrapper.uses(change.found().patch().orElseThrow().reach(), change.written());
    }

    /** Of as many changes as can be made at once, those that Hive then gets as they were meant. */
    private Set<WriteBack.Written> readBackTogether() {
        BitSet taken = new BitSet();
        List<List<WriteBack.Written>> together = new ArrayList<>();
        for (List<Placed> agreeing : changes.values()) {
            Span reach = agreeing.get(0).written().reach();
            if (agreeing.size() == uses(agreeing.get(0))
                    && taken.get(reach.start(), reach.end() + 1).isEmpty()) {
                taken.set(reach.start(), reach.end() + 1);
                together.add(agreeing.stream().map(Placed::written).toList());
            }
        }
        Set<EmbeddedScript> asMeant = wrapper.readBack(together);
        return together.stream()
                .map(change -> change.get(0))
                .filter(written -> asMeant.contains(written.script()))
                .collect(toSet());
    }

    private void keep(Found found) {
        Finding finding = found.finding();
        String effect = finding.advice() instanceof Finding.Rewrite rewrite
                ? rewrite.gain().effect()
                : "";
        findings.putIfAbsent(new Identity(found.rule(), finding.span().start(), finding.message(), effect), found);
    }

    private static Span spanInFile(EmbeddedScript script, Found found) {
        return script.source().spanInFile(found.finding().span());
    }
}
