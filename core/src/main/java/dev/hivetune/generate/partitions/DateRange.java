package dev.hivetune.generate.partitions;

import dev.hivetune.generate.GenerationException;
import dev.hivetune.syntax.tree.Expression;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The hours from {@code start} up to but not including {@code end}, and the {@code pattern} they were written in. */
record DateRange(LocalDateTime start, LocalDateTime end, String pattern) {
    private static final List<String> PATTERNS =
            List.of("yyyyMMdd", "yyyy-MM-dd", "yyyy/MM/dd", "yyyyMM", "yyyy-MM", "yyyyMMddHH", "yyyy-MM-dd-HH");

    /** Only these letters, since YYYY, DD and mm are valid in Java too and mean something else. */
    private static final Pattern USABLE =
            Pattern.compile("(?:yyyy(?!y)|M{1,2}+(?!M)|d{1,2}+(?!d)|H{1,2}+(?!H)|[-_/. ])++");

    /** Both ends count. */
    static DateRange of(String from, String to) {
        String pattern = PATTERNS.stream()
                .filter(candidate -> from.matches(candidate.replaceAll("[a-zA-Z]", "\\\\d")))
                .findFirst()
                .orElseThrow(() -> new GenerationException(Expression.Literal.quoted(from)
                        + " is not a date in one of the forms " + String.join(", ", PATTERNS)));
        ChronoUnit unit =
                pattern.contains("H") ? ChronoUnit.HOURS : pattern.contains("d") ? ChronoUnit.DAYS : ChronoUnit.MONTHS;
        LocalDateTime first = parse(from, pattern);
        LocalDateTime last = parse(to, pattern);
        if (last.isBefore(first)) {
            throw new GenerationException("the range ends on " + to + ", before it starts on " + from);
        }
        return new DateRange(first, last.plus(1, unit), pattern);
    }

    /** Each moment at which one of the patterns can give another text. */
    Stream<LocalDateTime> steps(Collection<String> patterns) {
        String all = String.join("", patterns);
        if (all.contains("H")) {
            return Stream.iterate(start, end::isAfter, moment -> moment.plusHours(1));
        }
        LocalDateTime midnight = start.truncatedTo(ChronoUnit.DAYS);
        return Stream.iterate(midnight, end::isAfter, moment -> moment.plusDays(1));
    }

    static DateTimeFormatter formatter(String pattern) {
        if (!USABLE.matcher(pattern).matches()) {
            throw new GenerationException(Expression.Literal.quoted(pattern)
                    + " is not a date pattern; use yyyy, MM or M, dd or d, HH or H, and - _ / . between them");
        }
        return DateTimeFormatter.ofPattern(pattern.replace('y', 'u'), Locale.ROOT);
    }

    private static LocalDateTime parse(String text, String pattern) {
        DateTimeFormatter parser = new DateTimeFormatterBuilder()
                .append(formatter(pattern))
                .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
                .toFormatter(Locale.ROOT)
                .withResolverStyle(ResolverStyle.STRICT);
        try {
            return LocalDateTime.parse(text, parser);
        } catch (DateTimeParseException e) {
            throw new GenerationException(Expression.Literal.quoted(text) + " is not a date of the form " + pattern);
        }
    }
}
