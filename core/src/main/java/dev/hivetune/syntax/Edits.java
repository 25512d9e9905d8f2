package dev.hivetune.syntax;

import java.util.Comparator;
import java.util.List;

/** Edits of one text that do not overlap. Every character outside them stays as it is. */
public record Edits(List<Edit> list) {
    public Edits {
        list = list.stream()
                .sorted(Comparator.comparingInt((Edit edit) -> edit.span().start())
                        .thenComparingInt(edit -> edit.span().end()))
                .toList();
        for (int i = 1; i < list.size(); i++) {
            if (list.get(i).span().start() < list.get(i - 1).span().end()) {
                throw new IllegalArgumentException("edits overlap: " + list.get(i - 1) + " and " + list.get(i));
            }
        }
    }

    public String applyTo(Source source) {
        return applyTo(source, new Span(0, source.text().length()));
    }

    /** The edited text of a span that holds all the edits. */
    public String applyTo(Source source, Span span) {
        StringBuilder edited = new StringBuilder();
        int copied = span.start();
        for (Edit edit : list) {
            edited.append(source.text(), copied, edit.span().start()).append(edit.replacement());
            copied = edit.span().end();
        }
        return edited.append(source.text(), copied, span.end()).toString();
    }

    /** Where an offset of the edited text was before. New text counts as the start of what it replaced. */
    public int offsetBefore(int offset) {
        int growth = 0;
        for (Edit edit : list) {
            int start = edit.span().start() + growth;
            if (offset < start) {
                break;
            }
            if (offset < start + edit.replacement().length()) {
                return edit.span().start();
            }
            growth += edit.replacement().length()
                    - (edit.span().end() - edit.span().start());
        }
        return offset - growth;
    }
}
