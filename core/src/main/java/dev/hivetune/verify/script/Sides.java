package dev.hivetune.verify.script;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Settings;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.VariableReference;
import dev.hivetune.verify.program.Unverifiable;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The two scripts. A placeholder without a value gets a made-up one, the same in both, that suits where it stands.
 *
 * @param values those that were made up, under the names that SET takes
 * @param oneSided a bare placeholder is any text at all, so one value cannot show that dropping it is harmless
 */
public record Sides(Statements first, Statements second, Map<String, String> values, Optional<Unverifiable> oneSided) {
    private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 11);

    /** Of two digits, so that padding changes none. */
    private static final Map<String, String> PARTS_OF_A_DATE =
            Map.of("year", "2025", "month", "11", "day", "12", "hour", "13");

    /** A later constant suits the earlier ones' places too. */
    private enum Form {
        DASHED_DATE,
        DIGITS,
        NAME
    }

    public static Sides read(Source first, Source second, Settings settings) {
        return read(first, second, settings, Map.of());
    }

    /** A value is made up only where {@code chosen} has none. */
    public static Sides read(Source first, Source second, Settings settings, Map<String, String> chosen) {
        List<PlaceholderSite> ofFirst = PlaceholderSite.in(first, settings);
        List<PlaceholderSite> ofSecond = PlaceholderSite.in(second, settings);
        Map<String, Form> forms = new LinkedHashMap<>();
        Stream.concat(ofFirst.stream(), ofSecond.stream())
                .forEach(site -> site.unknowns()
                        .forEach(name -> forms.merge(
                                name, formFor(name, site.place()), BinaryOperator.maxBy(Comparator.naturalOrder()))));
        Map<String, String> values = new LinkedHashMap<>();
        // Alone, a day or a month is more often a whole date.
        boolean splitsDates =
                forms.keySet().stream().map(Sides::bareName).toList().containsAll(List.of("year", "month"));
        forms.forEach((name, form) -> {
            String madeUp = Optional.ofNullable(PARTS_OF_A_DATE.get(bareName(name)))
                    .filter(part -> splitsDates && form != Form.NAME && !values.containsValue(part))
                    .orElseGet(() -> valueFor(name, form, values.size()));
            values.put(name, chosen.getOrDefault(name, madeUp));
        });
        return new Sides(
                filled(first, ofFirst, values),
                filled(second, ofSecond, values),
                values,
                onlyIn(first, ofFirst, ofSecond).or(() -> onlyIn(second, ofSecond, ofFirst)));
    }

    public Optional<String> note() {
        return values.isEmpty()
                ? Optional.empty()
                : Optional.of(values.entrySet().stream()
                        .map(Object::toString)
                        .collect(joining(", ", "placeholders were given the values ", "")));
    }

    private static Optional<Unverifiable> onlyIn(
            Source source, List<PlaceholderSite> own, List<PlaceholderSite> others) {
        Set<String> names =
                others.stream().flatMap(site -> site.unknowns().stream()).collect(toSet());
        return own.stream()
                .filter(site -> site.bare() && !names.containsAll(site.unknowns()))
                .findFirst()
                .map(site -> new Unverifiable(
                        source.position(site.span().start()),
                        source.text(site.span()) + " may stand for any text, and is in only one of the scripts"));
    }

    private static Statements filled(Source source, List<PlaceholderSite> sites, Map<String, String> values) {
        Edits filling =
                new Edits(sites.stream().map(site -> site.filled(values)).toList());
        return Statements.of(sites.isEmpty() ? source : source.embed(filling.applyTo(source), filling::offsetBefore));
    }

    private static String bareName(String name) {
        return withoutNamespace(name).toLowerCase(Locale.ROOT);
    }

    private static String withoutNamespace(String name) {
        return VariableReference.parse(name).name();
    }

    private static Form formFor(String name, PlaceholderSite.Place place) {
        return switch (place) {
            case TEXT -> name.contains("yyyyMM") || name.contains("nodash") ? Form.DIGITS : Form.DASHED_DATE;
            case VALUE -> Form.DIGITS;
            case NAME -> Form.NAME;
        };
    }

    private static String valueFor(String name, Form form, int number) {
        String day = FIRST_DAY.plusDays(number).toString();
        return switch (form) {
            case DASHED_DATE -> day;
            case DIGITS -> day.replace("-", "");
            case NAME -> withoutNamespace(name).replaceAll("[^A-Za-z0-9]", "") + "_" + number;
        };
    }
}
