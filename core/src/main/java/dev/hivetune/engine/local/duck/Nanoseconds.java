package dev.hivetune.engine.local.duck;

import dev.hivetune.hive.HiveType;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** Timestamps as nanoseconds since 1970, and day-time intervals as nanoseconds. */
final class Nanoseconds {
    private static final BigInteger PER_SECOND = BigInteger.valueOf(1_000_000_000);

    private Nanoseconds() {}

    static BigInteger of(Object value) {
        if (value instanceof LocalDateTime timestamp) {
            return of(timestamp.atZone(ZoneOffset.UTC));
        }
        if (value instanceof ZonedDateTime instant) {
            return of(Duration.between(Instant.EPOCH, instant.toInstant()));
        }
        return of(((Duration) value).toSeconds(), ((Duration) value).toNanosPart());
    }

    static Object as(HiveType type, BigInteger nanoseconds) {
        BigInteger[] split = nanoseconds.divideAndRemainder(PER_SECOND);
        Duration duration = Duration.ofSeconds(split[0].longValueExact(), split[1].longValue());
        return switch (type.kind()) {
            case TIMESTAMP -> LocalDateTime.ofEpochSecond(duration.toSeconds(), duration.toNanosPart(), ZoneOffset.UTC);
            case TIMESTAMPLOCALTZ -> Instant.EPOCH.plus(duration).atZone(HiveType.LOCAL_ZONE);
            default -> duration;
        };
    }

    private static BigInteger of(long seconds, int nanoseconds) {
        return BigInteger.valueOf(seconds).multiply(PER_SECOND).add(BigInteger.valueOf(nanoseconds));
    }
}
