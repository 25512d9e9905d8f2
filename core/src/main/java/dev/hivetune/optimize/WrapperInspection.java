package dev.hivetune.optimize;

import static java.util.Objects.requireNonNull;

import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Severity;
import dev.hivetune.shell.EmbeddedScript;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.shell.WriteBack;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Joins the inspections of a shell file's scripts into one. A text may be in several scripts, as with
 * {@code hive -e "$a"} and {@code hive -e "$a$b"}: it is reported once, and changed only if all of them ask for the same.
 */
final class WrapperInspection {
    private record Placed(EmbeddedScript script, Found found, Optional<WriteBack> writeBack) {}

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

    private record Identity(String rule, int offset, String message) {}

    private final Wrapper wrapper;
    private final Suppressions suppressions;
    private final List<Placed> placed = new ArrayList<>();
    private final Map<Change, List<Placed>> changes = new HashMap<>();
    private final Map<Identity, Found> findings = new LinkedHashMap<>();

    private WrapperInspection(Source file, Wrapper wrapper) {
        this.wrapper = wrapper;
        this.suppressions = Suppressions.in(file, wrapper.comments());
    }

    static Inspection of(Source file, Wrapper wrapper, List<Script> scripts, List<Inspection> inspections) {
        WrapperInspection joined = new WrapperInspection(file, wrapper);
        for (int i = 0; i < scripts.size(); i++) {
            joined.place(wrapper.scripts().get(i), scripts.get(i), inspections.get(i));
        }
        joined.placed.forEach(next -> joined.keep(joined.inFile(next)));
        wrapper.unfollowed().stream()
                .map(Found::unread)
                .filter(found -> !joined.suppressions.covers(
                        found.rule(), found.finding().span()))
                .forEach(joined::keep);
        return new Inspection(
                file,
                List.copyOf(joined.findings.values()),
                inspections.stream()
                        .flatMap(one -> one.syntaxErrors().stream())
                        .distinct()
                        .toList(),
                Stream.concat(
                                joined.suppressions.unknownRules().stream(),
                                inspections.stream().flatMap(one -> one.remarks().stream()))
                        .distinct()
                        .toList());
    }

    private void place(EmbeddedScript script, Script parsed, Inspection inspection) {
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
                        script, found, found.patch().map(patch -> wrapper.write(script, patch.reach(), patch.edits())));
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
        Patch own = found.patch().orElseThrow();
        List<Placed> agreeing = requireNonNull(changes.get(Change.of(found, written)));
        if (agreeing.size() != wrapper.uses(next.script(), own.reach(), written)) {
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
                        () -> wrapper.readsBack(next.script(), own.edits(), written))));
    }

    private void keep(Found found) {
        Finding finding = found.finding();
        findings.putIfAbsent(new Identity(found.rule(), finding.span().start(), finding.message()), found);
    }

    private static Span spanInFile(EmbeddedScript script, Found found) {
        return Span.at(script.source().offsetInFile(found.finding().span().start()));
    }
}
