package dev.hivetune.hive;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Holds Java's default locale at that of a usual cluster. Hive's classes take letter case, month names, week numbers and
 * digits from it, and offer no other way to choose: in Turkish they do not even find the function {@code IF}.
 */
public final class HiveLocale implements AutoCloseable {
    private record Defaults(Locale general, Locale display, Locale format) {
        void apply() {
            Locale.setDefault(general);
            Locale.setDefault(Locale.Category.DISPLAY, display);
            Locale.setDefault(Locale.Category.FORMAT, format);
        }
    }

    private static final Defaults CLUSTERS = new Defaults(Locale.US, Locale.US, Locale.US);
    private static final Set<HiveLocale> HOLDERS = new HashSet<>();
    private static Defaults machines = CLUSTERS;

    private HiveLocale() {}

    /** The machine's locale comes back when the last holder is closed. */
    public static HiveLocale hold() {
        synchronized (HOLDERS) {
            if (HOLDERS.isEmpty()) {
                machines = new Defaults(
                        Locale.getDefault(),
                        Locale.getDefault(Locale.Category.DISPLAY),
                        Locale.getDefault(Locale.Category.FORMAT));
            }
            CLUSTERS.apply();
            HiveLocale holder = new HiveLocale();
            HOLDERS.add(holder);
            return holder;
        }
    }

    @Override
    public void close() {
        synchronized (HOLDERS) {
            if (HOLDERS.remove(this) && HOLDERS.isEmpty()) {
                machines.apply();
            }
        }
    }
}
