package io.github.flinkvariant.cast;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times as Spark does: ISO 8601, where a space may stand for the {@code T}, and
 * leading zeros and trailing parts may be left out. Each method gives null for any other text.
 *
 * <p>A {@code DateTimeFormatter} with as many optional parts is several times slower, and a
 * partition's date is parsed for every record.
 */
final class TemporalText {
    private static final int NO_NUMBER = -1;
    private static final int NANO_DIGITS = 9;

    private final String text;
    private final CastMode mode;
    private int at;

    private TemporalText(String text, CastMode mode) {
        this.text = text.trim();
        this.mode = mode;
    }

    /** If the meaning may change, whatever follows a whole date and a separator is ignored. */
    static @Nullable LocalDate date(String text, CastMode mode) {
        TemporalText reader = new TemporalText(text, mode);
        LocalDate date = reader.readDate();
        return reader.atEnd() || (mode.mayChangeMeaning() && reader.acceptSeparator())
                ? date
                : null;
    }

    static @Nullable LocalTime time(String text, CastMode mode) {
        TemporalText reader = new TemporalText(text, mode);
        reader.accept('T');
        LocalTime time = reader.readTime();
        return reader.atEnd() && text.indexOf(':') >= 0 ? time : null;
    }

    static @Nullable Moment timestamp(String text, CastMode mode) {
        TemporalText reader = new TemporalText(text, mode);
        LocalDate date = reader.readDate();
        if (date == null) {
            return null;
        }
        if (reader.atEnd()) {
            return new Moment(date.atStartOfDay(), null);
        }
        LocalTime time = reader.acceptSeparator() ? reader.readTime() : null;
        return time == null ? null : reader.readZone(date.atTime(time));
    }

    private @Nullable LocalDate readDate() {
        int sign = !accept('+') && accept('-') ? -1 : 1;
        int year = number(4, 6);
        int month = datePart();
        int day = datePart();
        if (year == NO_NUMBER || month < 1 || month > 12 || day < 1) {
            return null;
        }
        LocalDate first = LocalDate.of(sign * year, month, 1);
        return day <= first.lengthOfMonth() ? first.withDayOfMonth(day) : null;
    }

    private int datePart() {
        if (accept('-')) {
            return number(1, 2);
        }
        return atEnd() && mode.mayChangeMeaning() ? 1 : NO_NUMBER;
    }

    private @Nullable LocalTime readTime() {
        int hour = number(1, 2);
        int minute = accept(':') ? number(1, 2) : 0;
        boolean hasSeconds = accept(':');
        int second = hasSeconds ? number(1, 2) : 0;
        int nanos = hasSeconds && accept('.') ? fraction() : 0;
        boolean valid = (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
        return valid ? LocalTime.of(hour, minute, second, nanos) : null;
    }

    private @Nullable Moment readZone(LocalDateTime local) {
        if (atEnd()) {
            return new Moment(local, null);
        }
        String zone = text.substring(at).trim();
        if (zone.indexOf(':') == 2) { // An offset such as +1:00.
            zone = zone.charAt(0) + "0" + zone.substring(1);
        }
        try {
            return new Moment(local, ZoneId.of(zone, ZoneId.SHORT_IDS));
        } catch (DateTimeException unknownZone) {
            return null;
        }
    }

    private int number(int minDigits, int maxDigits) {
        int start = at;
        int number = 0;
        while (atDigit()) {
            number = number * 10 + nextDigit();
        }
        return at - start >= minDigits && at - start <= maxDigits ? number : NO_NUMBER;
    }

    private int fraction() {
        int nanos = 0;
        for (int place = 0; place < NANO_DIGITS; place++) {
            nanos = nanos * 10 + (atDigit() ? nextDigit() : 0);
        }
        while (atDigit()) {
            at++;
        }
        return nanos;
    }

    private boolean atDigit() {
        return !atEnd() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private int nextDigit() {
        return text.charAt(at++) - '0';
    }

    private boolean acceptSeparator() {
        return accept('T') || accept(' ');
    }

    private boolean accept(char character) {
        boolean found = !atEnd() && text.charAt(at) == character;
        if (found) {
            at++;
        }
        return found;
    }

    private boolean atEnd() {
        return at == text.length();
    }
}
