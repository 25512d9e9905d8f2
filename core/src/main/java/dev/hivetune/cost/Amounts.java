package dev.hivetune.cost;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Estimates as text, with no more digits than they deserve. */
public final class Amounts {
    public static final long MEGABYTE = 1L << 20;

    private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB");

    private Amounts() {}

    public static String rows(double rows) {
        return String.format(Locale.ROOT, "%,d", rounded(Math.rint(rows), 2).toBigInteger());
    }

    public static String bytes(double bytes) {
        int unit = 0;
        double amount = bytes;
        for (; amount >= 1024 && unit + 1 < UNITS.size(); unit++) {
            amount /= 1024;
        }
        return rounded(unit == 0 ? Math.rint(amount) : amount, 3).toPlainString() + " " + UNITS.get(unit);
    }

    public static String share(double share) {
        return rounded(share * 100, 2).toPlainString() + "%";
    }

    private static BigDecimal rounded(double value, int digits) {
        return BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
    }
}
