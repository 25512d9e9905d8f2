package dev.hivetune.shell.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a variable, a word or a stream may hold: one of a few texts, or something unknown. Two values are the same text
 * only if they are the same object.
 */
public final class ShellValue {
    static final ShellValue EMPTY = of(List.of());

    private static final String NOT_LITERAL = "is not spelt out in this file";
    private static final int MAX_ALTERNATIVES = 32;
    private static final int MAX_PASSAGES = 20_000;

    private final List<List<Passage>> alternatives;
    private final String whyUnknown;
    private final List<ShellValue> madeFrom;
    private boolean isUsed;

    private ShellValue(List<List<Passage>> alternatives, String whyUnknown, List<ShellValue> madeFrom) {
        this.alternatives = alternatives;
        this.whyUnknown = whyUnknown;
        this.madeFrom = madeFrom;
    }

    static ShellValue of(List<Passage> text) {
        return new ShellValue(List.of(List.copyOf(text)), NOT_LITERAL, List.of());
    }

    static ShellValue implied(String text, int offset) {
        return of(List.of(Passage.implied(text, offset)));
    }

    /** {@code whyUnknown} completes a sentence that starts with the value's name: "is built up in a loop". */
    static ShellValue unknown(String whyUnknown, List<ShellValue> madeFrom) {
        return new ShellValue(List.of(), whyUnknown, List.copyOf(madeFrom));
    }

    static ShellValue either(List<ShellValue> values) {
        List<ShellValue> distinct = values.stream().distinct().toList();
        if (distinct.size() == 1) {
            return distinct.get(0);
        }
        List<List<Passage>> texts = distinct.stream()
                .flatMap(value -> value.alternatives.stream())
                .distinct()
                .toList();
        return firstUnknown(distinct)
                .orElseGet(() -> texts.size() > MAX_ALTERNATIVES ? tooMany(distinct) : known(texts));
    }

    /** One after the other. */
    static ShellValue joined(List<ShellValue> values) {
        Optional<ShellValue> whole = values.size() == 1 ? Optional.of(values.get(0)) : firstUnknown(values);
        if (whole.isPresent()) {
            return whole.get();
        }
        List<List<Passage>> texts = List.of(new ArrayList<>());
        for (ShellValue value : values) {
            if (texts.size() * value.alternatives.size() > MAX_ALTERNATIVES
                    || texts.stream().anyMatch(text -> text.size() > MAX_PASSAGES)) {
                return tooMany(values);
            }
            List<List<Passage>> longer = new ArrayList<>();
            for (List<Passage> start : texts) {
                for (List<Passage> end : value.alternatives) {
                    List<Passage> text = value.alternatives.size() == 1 ? start : new ArrayList<>(start);
                    text.addAll(end);
                    longer.add(text);
                }
            }
            texts = longer;
        }
        return known(texts);
    }

    /** Why its text cannot be read as SQL. */
    public String whyUnknown() {
        return whyUnknown;
    }

    /** The start of its text if it has just one, with {@code ${name}} for what is unknown in it. */
    public Optional<String> sketch() {
        List<String> sketches = sketches();
        return sketches.size() == 1 ? Optional.of(sketches.get(0)) : Optional.empty();
    }

    List<String> sketches() {
        if (alternatives.size() == 1) {
            return List.of(Passage.sketchOf(alternatives.get(0), Passage::sketch));
        }
        return alternatives.stream()
                .map(text -> Passage.sketchOf(text, Passage::sketch))
                .distinct()
                .toList();
    }

    List<List<Passage>> alternatives() {
        return alternatives;
    }

    Stream<Passage> passages() {
        return alternatives.stream().flatMap(List::stream);
    }

    /** The values that went into it in ways that cannot be followed. */
    Stream<ShellValue> hiddenSources() {
        return Stream.concat(
                madeFrom.stream(),
                passages().flatMap(passage -> passage.pieces().stream()).flatMap(piece -> piece.value().stream()));
    }

    /** True the first time, so that {@link TextFlow} visits a value once without keeping it. */
    boolean markUsed() {
        boolean isFirst = !isUsed;
        isUsed = true;
        return isFirst;
    }

    int passageCount() {
        int count = 0;
        for (List<Passage> text : alternatives) {
            count += text.size();
        }
        return count;
    }

    boolean isKnown() {
        return !alternatives.isEmpty();
    }

    boolean looksLikeSql() {
        return passages().anyMatch(Passage::looksLikeSql);
    }

    ShellValue echoed() {
        return map(text -> text.stream().map(Passage::echoed).toList());
    }

    ShellValue stripped(String characters, boolean atStart) {
        return map(text -> {
            List<Passage> kept = new ArrayList<>(text);
            while (!kept.isEmpty()) {
                int outer = atStart ? 0 : kept.size() - 1;
                Optional<Passage> rest = kept.remove(outer).stripped(characters, atStart);
                if (rest.isPresent()) {
                    kept.add(outer, rest.get());
                    break;
                }
            }
            return kept;
        });
    }

    private ShellValue map(UnaryOperator<List<Passage>> change) {
        return isKnown() ? known(alternatives.stream().map(change).toList()) : this;
    }

    private static ShellValue known(List<List<Passage>> texts) {
        return new ShellValue(texts.stream().map(List::copyOf).toList(), NOT_LITERAL, List.of());
    }

    private static Optional<ShellValue> firstUnknown(List<ShellValue> values) {
        return values.stream()
                .filter(value -> !value.isKnown())
                .findFirst()
                .map(first -> unknown(first.whyUnknown, values));
    }

    private static ShellValue tooMany(List<ShellValue> values) {
        return unknown("has too many possible values", values);
    }
}
