package dev.hivetune.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.time.Duration;
import java.util.Locale;

/** Numbers as the reports write them, whatever the machine's locale. */
public final class Words {
    private Words() {}

    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** An estimate, with the two digits that it deserves: {@code 670 million}. */
    public static String rows(double rows) {
        NumberFormat format = rows < 1e6
                ? NumberFormat.getInstance(Locale.US)
                : NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.LONG);
        format.setMaximumFractionDigits(1);
        return format.format(Double.parseDouble(rounded(Math.rint(rows), 2)));
    }

    public static String times(double factor) {
        return rounded(factor, 2) + "×";
    }

    public static String time(Duration time) {
        return rounded((double) time.toNanos() / 1e9, 3) + " s";
    }

    /** A length in a drawing. */
    public static String percent(double part, double whole) {
        return String.format(Locale.ROOT, "%.2f%%", whole > 0 ? 100 * Math.max(0, part) / whole : 0);
    }

    private static String rounded(double value, int digits) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }
}
