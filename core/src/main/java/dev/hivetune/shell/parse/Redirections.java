package dev.hivetune.shell.parse;

import dev.hivetune.shell.parse.Command.Redirection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads redirections, and at the end of their line the here-documents that they announced. */
final class Redirections {
    private static final Pattern OPERATOR =
            Pattern.compile("(\\d*+|&)(<<<|<<-|<<|>>|[<>]&|<>|>\\||[<>](?!\\())[ \\t]*+");
    private static final Pattern LINE = Pattern.compile("(\\t*+)([^\\n]*?)\\r?(?:\\n|\\z)");

    private static final class PendingDocument {
        private final String delimiter;
        private final boolean stripsTabs;
        private final ShellQuoting quoting;
        private Word body;

        PendingDocument(Word delimiter, boolean stripsTabs, ShellQuoting quoting) {
            this.delimiter = delimiter.text();
            this.stripsTabs = stripsTabs;
            this.quoting = quoting;
            this.body = Word.implied("", delimiter.span().start());
        }
    }

    private final Cursor cursor;
    private final WordReader words;
    private final Deque<PendingDocument> pending = new ArrayDeque<>();

    Redirections(Cursor cursor, WordReader words) {
        this.cursor = cursor;
        this.words = words;
    }

    Optional<Redirection> accept() {
        return cursor.accept(OPERATOR).map(found -> read(found.group(1), found.group(2)));
    }

    boolean awaitDocument() {
        return !pending.isEmpty();
    }

    /** To be called at the start of each line of commands. */
    void readDocuments() {
        while (!pending.isEmpty()) {
            PendingDocument next = pending.remove();
            int start = cursor.position();
            int end = start;
            boolean isClosed = false;
            while (!cursor.atEnd() && !isClosed) {
                isClosed = acceptLineIsLast(next);
                end = isClosed ? end : cursor.position();
            }
            Word.HereDocument document = new Word.HereDocument(next.delimiter, next.stripsTabs, isClosed);
            next.body = cursor.reread(start, end, () -> words.document(document, next.quoting));
        }
    }

    private boolean acceptLineIsLast(PendingDocument document) {
        Matcher line = cursor.accept(LINE).orElseThrow();
        return line.group(2).equals(document.delimiter)
                && (document.stripsTabs || line.group(1).isEmpty());
    }

    private Redirection read(String stream, String operator) {
        int start = cursor.position();
        Word target = words.word();
        Redirection.Kind kind = kind(stream, operator);
        if (!operator.equals("<<") && !operator.equals("<<-")) {
            return new Redirection(kind, () -> target);
        }
        PendingDocument document = new PendingDocument(
                target,
                operator.equals("<<-"),
                cursor.textFrom(start).equals(target.text()) ? ShellQuoting.DOCUMENT : ShellQuoting.RAW_DOCUMENT);
        pending.add(document);
        return new Redirection(kind, () -> document.body);
    }

    private static Redirection.Kind kind(String stream, String operator) {
        if (!stream.matches(operator.startsWith("<") ? "0?" : "[1&]?")) {
            return Redirection.Kind.OTHER;
        }
        return switch (operator) {
            case "<<", "<<-" -> Redirection.Kind.DOCUMENT;
            case "<<<" -> Redirection.Kind.STRING;
            case ">", ">|" -> Redirection.Kind.WRITE;
            case ">>" -> Redirection.Kind.APPEND;
            case ">&" -> Redirection.Kind.LOG;
            default -> Redirection.Kind.READ;
        };
    }
}
