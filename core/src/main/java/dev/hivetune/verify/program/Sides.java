package dev.hivetune.verify.program;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The two scripts. A placeholder without a value gets a made-up one, the same in both, that suits where it stands. */
public record Sides(Side first, Side second, Optional<Unverifiable> oneSided) {
    private static final Set<String> BEFORE_A_NAME =
            Set.of("from", "join", "table", "into", "exists", "use", "view", "as", "database", ".");
    private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 11);

    /** A later constant suits the earlier ones' places too. */
    private enum Form {
        DASHED_DATE,
        DIGITS,
        NAME
    }

    private record Hole(Span span, String name, Form form, boolean bare) {}

    public static Sides read(Source first, Source second, Settings settings) {
        List<Edits> known = Stream.of(first, second)
                .map(source -> knownValues(source, settings))
                .toList();
        List<List<Hole>> holes = List.of(holes(first, known.get(0)), holes(second, known.get(1)));
        Map<String, Form> forms = new LinkedHashMap<>();
        holes.stream()
                .flatMap(List::stream)
                .forEach(
                        hole -> forms.merge(hole.name(), hole.form(), BinaryOperator.maxBy(Comparator.naturalOrder())));
        Map<String, String> values = new LinkedHashMap<>();
        forms.forEach((name, form) -> values.put(name, valueFor(name, form, values.size())));
        return new Sides(
                filled(first, known.get(0), holes.get(0), values),
                filled(second, known.get(1), holes.get(1), values),
                onlyIn(first, holes.get(0), holes.get(1)).or(() -> onlyIn(second, holes.get(1), holes.get(0))));
    }

    /** A bare placeholder is any text at all, so one value cannot show that dropping it is harmless. */
    public void requireSameText() {
        if (oneSided.isPresent()) {
            throw oneSided.get();
        }
    }

    public void requireAtMost(int statements) {
        for (Side side : List.of(first, second)) {
            if (side.script().statements().size() > statements) {
                throw side.refuse(
                        side.script().statements().get(statements).span(),
                        "a script of over " + statements + " statements is too long to verify; compare it in parts");
            }
        }
    }

    private static Optional<Unverifiable> onlyIn(Source source, List<Hole> own, List<Hole> others) {
        Set<String> names = others.stream().map(Hole::name).collect(toSet());
        return own.stream()
                .filter(hole -> hole.bare() && !names.contains(hole.name()))
                .findFirst()
                .map(hole -> new Unverifiable(
                        source.position(hole.span().start()),
                        source.text(hole.span()) + " may stand for any text, and is in only one of the scripts"));
    }

    public List<Script> scripts() {
        return List.of(first.script(), second.script());
    }

    public List<String> notes() {
        return first.values().isEmpty()
                ? List.of()
                : List.of(first.values().entrySet().stream()
                        .map(Object::toString)
                        .collect(joining(", ", "placeholders were given the values ", "")));
    }

    private static Side filled(Source source, Edits known, List<Hole> holes, Map<String, String> values) {
        Stream<Edit> madeUp =
                holes.stream().map(hole -> new Edit(hole.span(), requireNonNull(values.get(hole.name()))));
        Edits filling = new Edits(Stream.concat(known.list().stream(), madeUp).toList());
        return new Side(
                ScriptParser.parse(new Source(source.name(), filling.applyTo(source))), source, filling, values);
    }

    /** From the command line, or from the script's own SET. One that leads to another placeholder counts as unknown. */
    private static Edits knownValues(Source source, Settings start) {
        if (!Placeholders.occurIn(source.text())) {
            return new Edits(List.of());
        }
        List<Edit> edits = new ArrayList<>();
        Catalog session = new Catalog(start);
        for (Statement statement : ScriptParser.parse(source).statements()) {
            for (Span span : Placeholders.spansIn(source, statement.span())) {
                String value = session.settings().substitute(source.text(span));
                if (!Placeholders.occurIn(value)) {
                    edits.add(new Edit(span, value));
                }
            }
            if (statement instanceof Statement.SetVariable) {
                session.apply(statement, () -> Table.UNKNOWN);
            }
        }
        return new Edits(edits);
    }

    private static List<Hole> holes(Source source, Edits known) {
        if (!Placeholders.occurIn(source.text())) {
            return List.of();
        }
        Set<Span> filled = known.list().stream().map(Edit::span).collect(toSet());
        List<Hole> holes = new ArrayList<>();
        List<Lexeme> lexemes = Lexeme.in(source, new Span(0, source.text().length())).stream()
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.COMMENT)
                .toList();
        for (int i = 0; i < lexemes.size(); i++) {
            for (Span span : Placeholders.spansIn(source, lexemes.get(i).span())) {
                if (!filled.contains(span)) {
                    String name = nameOf(source.text(span));
                    holes.add(new Hole(
                            span,
                            name,
                            formAt(source, lexemes, i, name),
                            lexemes.get(i).kind() == Lexeme.Kind.PLACEHOLDER));
                }
            }
        }
        return holes;
    }

    private static Form formAt(Source source, List<Lexeme> lexemes, int index, String name) {
        IntFunction<String> text = i -> i < 0 || i >= lexemes.size()
                ? ""
                : source.text(lexemes.get(i).span()).toLowerCase(Locale.ROOT);
        if (text.apply(index).startsWith("'") || text.apply(index).startsWith("\"")) {
            return name.contains("yyyyMM") || name.contains("nodash") ? Form.DIGITS : Form.DASHED_DATE;
        }
        boolean isWholeName = BEFORE_A_NAME.contains(text.apply(index - 1))
                || text.apply(index + 1).equals(".");
        return lexemes.get(index).kind() == Lexeme.Kind.PLACEHOLDER && isWholeName ? Form.NAME : Form.DIGITS;
    }

    /** {@code ${x}} and {@code ${hivevar:x}} are one variable, as are {@code {{ds}}} and {@code {{ ds }}}. */
    private static String nameOf(String placeholder) {
        if (!placeholder.startsWith("${")) {
            return placeholder.replace(" ", "");
        }
        String name = placeholder.substring(2, placeholder.length() - 1);
        return name.contains(":") ? name : "hivevar:" + name;
    }

    private static String valueFor(String name, Form form, int number) {
        String day = FIRST_DAY.plusDays(number).toString();
        return switch (form) {
            case DASHED_DATE -> day;
            case DIGITS -> day.replace("-", "");
            case NAME -> name.replaceFirst("^\\w+:", "").replaceAll("[^A-Za-z0-9]", "") + "_" + number;
        };
    }
}
