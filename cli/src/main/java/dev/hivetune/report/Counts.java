package dev.hivetune.report;

import java.util.Locale;

/** Whole numbers as every report writes them, whatever the machine's locale. */
public final class Counts {
    private Counts() {}

    public static String of(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
