package io.github.flinkvariant.cast;

import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/**
 * To DATE, TIME and both timestamps, from one another and from strings. A number becomes only a
 * TIMESTAMP_LTZ, as seconds since the epoch. Digits beyond the type's precision are cut off.
 */
final class ToTemporal implements Conversion {
    private static final int NANO_DIGITS = 9;
    private static final int NANOS_PER_MILLI = 1_000_000;

    /** The range of a Variant timestamp, whose microseconds fit a long. */
    private static final long MAX_SECONDS = Long.MAX_VALUE / 1_000_000;

    private final LogicalTypeRoot target;
    private final CastMode mode;
    private final ZoneId zone;

    /** The smallest step that the type can take. */
    private final int tickNanos;

    ToTemporal(LogicalType type, CastMode mode, ZoneId zone) {
        this.target = type.getTypeRoot();
        this.mode = mode;
        this.zone = zone;
        int precision = target == LogicalTypeRoot.DATE ? 0 : LogicalTypeChecks.getPrecision(type);
        this.tickNanos = (int) Math.pow(10, NANO_DIGITS - precision);
    }

    @Override
    public @Nullable Object convert(VariantValue value) {
        return switch (target) {
            case DATE -> toDate(value);
            case TIME_WITHOUT_TIME_ZONE -> toTime(value);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> toTimestamp(value);
            default -> toInstant(value);
        };
    }

    private @Nullable Integer toDate(VariantValue value) {
        LocalDate date =
                switch (value.type()) {
                    case DATE -> LocalDate.ofEpochDay(value.longValue());
                    case STRING -> TemporalText.date(value.stringValue(), mode);
                    default ->
                            mayTakePart(value)
                                    ? Moment.of(value, zone).local().toLocalDate()
                                    : null;
                };
        return date == null ? null : Math.toIntExact(date.toEpochDay());
    }

    private @Nullable Integer toTime(VariantValue value) {
        LocalTime time =
                switch (value.type()) {
                    case TIME -> Moment.timeOf(value);
                    case STRING -> TemporalText.time(value.stringValue(), mode);
                    default ->
                            mayTakePart(value)
                                    ? Moment.of(value, zone).local().toLocalTime()
                                    : null;
                };
        if (time == null) {
            return null;
        }
        return (int) (time.toNanoOfDay() / tickNanos * tickNanos / NANOS_PER_MILLI);
    }

    private @Nullable TimestampData toTimestamp(VariantValue value) {
        Moment moment = moment(value);
        if (moment == null || (moment.zone() != null && !mode.mayChangeMeaning())) {
            return null;
        }
        return timestamp(moment.local().toInstant(ZoneOffset.UTC));
    }

    private @Nullable TimestampData toInstant(VariantValue value) {
        Moment moment = moment(value);
        if (moment != null) {
            return timestamp(moment.toInstant(zone));
        }
        BigDecimal seconds = mode.mayChangeMeaning() ? seconds(value) : null;
        if (seconds == null || seconds.abs().compareTo(BigDecimal.valueOf(MAX_SECONDS)) > 0) {
            return null;
        }
        long nanos = seconds.remainder(BigDecimal.ONE).movePointRight(NANO_DIGITS).longValue();
        return timestamp(Instant.ofEpochSecond(seconds.longValue(), nanos - nanos % tickNanos));
    }

    private @Nullable Moment moment(VariantValue value) {
        if (value.type() == VariantType.STRING) {
            return TemporalText.timestamp(value.stringValue(), mode);
        }
        return value.type() == VariantType.DATE || isTimestamp(value)
                ? Moment.of(value, zone)
                : null;
    }

    private static @Nullable BigDecimal seconds(VariantValue value) {
        if (value.type() == VariantType.FLOAT || value.type() == VariantType.DOUBLE) {
            double seconds = Numbers.floatingPoint(value);
            return Double.isFinite(seconds) ? BigDecimal.valueOf(seconds) : null;
        }
        return value.type().isExactNumber() ? value.decimalValue() : null;
    }

    private @Nullable TimestampData timestamp(Instant instant) {
        if (Math.abs(instant.getEpochSecond()) > MAX_SECONDS) {
            return null;
        }
        return TimestampData.fromInstant(instant.minusNanos(instant.getNano() % tickNanos));
    }

    private boolean mayTakePart(VariantValue value) {
        return isTimestamp(value) && mode.mayChangeMeaning();
    }

    private static boolean isTimestamp(VariantValue value) {
        VariantType type = value.type();
        return type.isTemporal() && type != VariantType.DATE && type != VariantType.TIME;
    }
}
