package dev.hivetune.cli.engine;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code 90}, {@code 90s}, {@code 1.5m} and {@code 2h}. */
public final class DurationConverter implements ITypeConverter<Duration> {
    private static final Pattern TIME = Pattern.compile("(?i)([0-9]{1,7}(?:\\.[0-9]{1,3})?) ?(s|sec|m|min|h|)");

    @Override
    public Duration convert(String written) {
        Matcher time = TIME.matcher(written);
        if (!time.matches() || Double.parseDouble(time.group(1)) == 0) {
            throw new TypeConversionException("give a time above zero, such as 90s, 10m or 2h");
        }
        Duration unit =
                switch (time.group(2).toLowerCase(Locale.ROOT)) {
                    case "h" -> Duration.ofHours(1);
                    case "m", "min" -> Duration.ofMinutes(1);
                    default -> Duration.ofSeconds(1);
                };
        return Duration.ofMillis(Math.round(Double.parseDouble(time.group(1)) * unit.toMillis()));
    }
}
