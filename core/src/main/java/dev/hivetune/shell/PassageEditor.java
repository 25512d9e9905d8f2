package dev.hivetune.shell;

import dev.hivetune.shell.flow.Passage;
import dev.hivetune.shell.parse.ShellQuoting;
import dev.hivetune.shell.parse.Word;
import dev.hivetune.shell.parse.WordPart;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Turns edits that lie inside one passage of a script into edits of the word that it is written in. */
final class PassageEditor {
    private final EmbeddedScript script;
    private final Source sql;
    private final Source file;
    private final Passage passage;
    private final Span range;
    private final Span reach;

    /** {@code reach} holds the edits. */
    PassageEditor(EmbeddedScript script, PlacedPiece inside, Span reach) {
        this.reach = reach;
        this.script = script;
        this.sql = script.source();
        this.file = sql.file();
        this.passage = inside.passage();
        this.range = inside.range();
    }

    WriteBack write(Edits edits) {
        if (passage.word().isImplied() || !range.contains(reach)) {
            return new WriteBack.Refused("the shell puts this SQL together from several places");
        }
        List<Edit> widened = separate(edits).stream().map(this::widen).toList();
        Optional<String> obstacle = changedEvaluations(widened)
                .or(() -> echoedBackslash(edits))
                .or(() -> passage.word().document().flatMap(document -> brokenDocument(document, edits)));
        List<Edit> spelt =
                widened.stream().flatMap(edit -> spell(edit).stream()).toList();
        if (obstacle.isPresent() || spelt.size() < widened.size()) {
            return new WriteBack.Refused(
                    obstacle.orElse("a shell expansion cannot be moved to where it would be needed"));
        }
        Span inFile = spelt.stream().map(Edit::span).reduce(spanInFile(reach), Span::hull);
        return new WriteBack.Written(script, edits, inFile, new Edits(spelt));
    }

    /** Joins edits that touch, so that each has unchanged text on both sides. */
    private static List<Edit> separate(Edits edits) {
        List<Edit> separate = new ArrayList<>();
        for (Edit edit : edits.list()) {
            int last = separate.size() - 1;
            if (last >= 0 && separate.get(last).span().end() == edit.span().start()) {
                Edit before = separate.remove(last);
                separate.add(new Edit(before.span().through(edit.span()), before.replacement() + edit.replacement()));
            } else {
                separate.add(edit);
            }
        }
        return separate;
    }

    /** Takes in a {@code $day}, {@code $} or backslash before it, whose spelling depends on what comes next. */
    private Edit widen(Edit edit) {
        int start = edit.span().start();
        if (start == range.start()) {
            return edit;
        }
        PlacedPiece before = script.pieceAt(start - 1);
        boolean dependsOnNext = before.expansion().isPresent()
                ? edit.replacement().isEmpty()
                        || Escaper.continuesName(edit.replacement().charAt(0))
                : "$\\".indexOf(sql.text().charAt(start - 1)) >= 0;
        if (!dependsOnNext) {
            return edit;
        }
        int wider = before.expansion().isPresent() ? before.span().start() : start - 1;
        return new Edit(new Span(wider, edit.span().end()), sql.text(new Span(wider, start)) + edit.replacement());
    }

    /** Empty if it cuts a placeholder, or needs one that cannot be written here. */
    private Optional<Edit> spell(Edit edit) {
        Span span = edit.span();
        if (cutsPlaceholder(span.start()) || cutsPlaceholder(span.end())) {
            return Optional.empty();
        }
        ShellQuoting first = firstPiece(span).quoting();
        ShellQuoting last = lastPiece(span).quoting();
        Escaper escaper = escaper(
                first == ShellQuoting.NONE ? ShellQuoting.DOUBLE : first,
                spanInFile(span).start());
        String text = edit.replacement();
        String following = text + (span.end() < range.end() ? sql.text().charAt(span.end()) : '_');
        StringBuilder spelt = new StringBuilder(first.switchTo(escaper.quoting()));
        int copied = 0;
        for (Matcher found = Escaper.PLACEHOLDER.matcher(text); found.find(); ) {
            if (script.expansionOf(found.group()).isPresent()) {
                Optional<WordPart.Expansion> expansion = ownExpansion(found.group(), escaper);
                if (expansion.isEmpty()) {
                    return Optional.empty();
                }
                spelt.append(escaper.literal(text.substring(copied, found.start())))
                        .append(escaper.expansion(expansion.get(), following.charAt(found.end())));
                copied = found.end();
            }
        }
        spelt.append(escaper.literal(text.substring(copied)))
                .append(escaper.quoting().switchTo(last));
        return Optional.of(new Edit(
                spanInFile(span),
                Escaper.inBackticks(spelt.toString(), passage.word().backticks())));
    }

    /** A variable of another word may hold something else where this one is evaluated. */
    private Optional<WordPart.Expansion> ownExpansion(String placeholder, Escaper escaper) {
        return Stream.of(reach, range)
                .flatMap(script::piecesIn)
                .flatMap(placed ->
                        placed.expansion().filter(any -> sql.text(placed.span()).equals(placeholder)).stream())
                .filter(escaper::canWrite)
                .findFirst();
    }

    private Escaper escaper(ShellQuoting quoting, int offsetInFile) {
        boolean stripsTabs =
                passage.word().document().filter(Word.HereDocument::stripsTabs).isPresent();
        int lineStart = file.line(offsetInFile).start();
        int indented = lineStart;
        while (stripsTabs && file.text().startsWith("\t", indented)) {
            indented++;
        }
        return new Escaper(
                quoting, file.lineEnd(offsetInFile) + "\t".repeat(indented - lineStart), passage.hasBareBackslash());
    }

    /** In a here-document, a line end takes the tabs after it along. */
    private Span spanInFile(Span span) {
        int end = span.end();
        boolean takesTabs = passage.word().document().isPresent()
                && end > range.start()
                && end < range.end()
                && sql.text().charAt(end - 1) == '\n';
        return new Span(
                firstPiece(span).offsetInFile(span.start()),
                (takesTabs ? script.pieceAt(end) : lastPiece(span)).offsetInFile(end));
    }

    /** New text joins what stands before it, unless it starts a line or the passage. */
    private PlacedPiece firstPiece(Span span) {
        int start = span.start();
        boolean joinsPrevious = start == span.end()
                && start > range.start()
                && (start == range.end() || sql.text().charAt(start - 1) != '\n');
        return script.pieceAt(joinsPrevious ? start - 1 : start);
    }

    private PlacedPiece lastPiece(Span span) {
        return span.start() == span.end() ? firstPiece(span) : script.pieceAt(span.end() - 1);
    }

    private boolean cutsPlaceholder(int offset) {
        PlacedPiece placed = script.pieceAt(offset);
        return placed.expansion().isPresent()
                && offset > placed.span().start()
                && offset < placed.span().end();
    }

    /** Commands must run as often as before, and in the same order. */
    private Optional<String> changedEvaluations(List<Edit> edits) {
        List<String> before = unrepeatable(edits.stream().map(edit -> sql.text(edit.span())));
        List<String> after = unrepeatable(edits.stream().map(Edit::replacement));
        return before.equals(after)
                ? Optional.empty()
                : Optional.of("it would change how often the shell runs a command in it; put the result in a variable");
    }

    private List<String> unrepeatable(Stream<String> texts) {
        return texts.flatMap(text -> Escaper.PLACEHOLDER.matcher(text).results())
                .map(found -> found.group())
                .filter(placeholder -> script.expansionOf(placeholder)
                        .filter(expansion -> !expansion.isRepeatable())
                        .isPresent())
                .toList();
    }

    private Optional<String> echoedBackslash(Edits edits) {
        boolean hasBackslash =
                sql.text(reach).contains("\\") || edits.applyTo(sql, reach).contains("\\");
        return passage.isEchoed() && hasBackslash
                ? Optional.of("echo passes backslashes on in some shells and not in others; use printf '%s\\n'")
                : Optional.empty();
    }

    /** Inside {@code $(…)}, bash also ends a here-document at some lines that only start with its delimiter. */
    private Optional<String> brokenDocument(Word.HereDocument document, Edits edits) {
        Span lines = new Span(
                Math.max(
                        range.start(),
                        Math.min(reach.start(), sql.line(reach.start()).start())),
                Math.min(
                        range.end(), Math.max(reach.end(), sql.line(reach.end()).end())));
        boolean reachesDelimiter = reach.end() == range.end() && sql.text().charAt(range.end() - 1) == '\n';
        boolean isBroken = reachesDelimiter
                || edits.applyTo(sql, lines)
                        .lines()
                        .anyMatch(line -> line.startsWith(document.delimiter())
                                || (document.stripsTabs() && line.startsWith("\t")));
        return isBroken ? Optional.of("the here-document cannot hold one of the new lines") : Optional.empty();
    }
}
