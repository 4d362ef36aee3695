package io.github.flinkvariant.cast;

import io.github.flinkvariant.encoding.VariantValue;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** A local date and time, with the zone that makes it an instant if it has one. */
record Moment(LocalDateTime local, @Nullable ZoneId zone) {
    private static final long NANOS_PER_MICRO = 1000;

    /** A date or timestamp. An instant is seen from {@code zone}. */
    static Moment of(VariantValue value, ZoneId zone) {
        long count = value.longValue();
        return switch (value.type()) {
            case DATE -> new Moment(LocalDate.ofEpochDay(count).atStartOfDay(), null);
            case TIMESTAMP_TZ -> of(Instant.EPOCH.plus(count, ChronoUnit.MICROS), zone);
            case TIMESTAMP_TZ_NANOS -> of(Instant.EPOCH.plusNanos(count), zone);
            case TIMESTAMP_NTZ -> withoutZone(Instant.EPOCH.plus(count, ChronoUnit.MICROS));
            case TIMESTAMP_NTZ_NANOS -> withoutZone(Instant.EPOCH.plusNanos(count));
            default -> throw new IllegalArgumentException(value.type() + " has no date");
        };
    }

    static Moment of(Instant instant, ZoneId zone) {
        // The offset, unlike the zone, tells apart the two passes through an hour that repeats.
        ZoneOffset offset = zone.getRules().getOffset(instant);
        return new Moment(
                LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), offset),
                offset);
    }

    static LocalTime timeOf(VariantValue time) {
        return LocalTime.ofNanoOfDay(time.longValue() * NANOS_PER_MICRO);
    }

    Instant toInstant(ZoneId defaultZone) {
        return local.atZone(zone == null ? defaultZone : zone).toInstant();
    }

    private static Moment withoutZone(Instant count) {
        return new Moment(
                LocalDateTime.ofEpochSecond(
                        count.getEpochSecond(), count.getNano(), ZoneOffset.UTC),
                null);
    }
}
