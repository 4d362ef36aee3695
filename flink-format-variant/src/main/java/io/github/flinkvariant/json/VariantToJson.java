package io.github.flinkvariant.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.github.flinkvariant.encoding.ByteBuilder;
import io.github.flinkvariant.encoding.Utf8;
import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/**
 * Writes a Variant as compact, valid JSON. Types that JSON lacks become strings, in Spark's forms:
 * dates and times, binary as Base64, UUIDs, and floats that are not finite.
 *
 * <p>An instance reuses its buffers, and is not thread-safe.
 */
public final class VariantToJson {
    private static final int RETAINED_BYTES = 1 << 20;
    private static final long NANOS_PER_MICRO = 1000;

    private static final JsonFactory FACTORY =
            new JsonFactoryBuilder()
                    .rootValueSeparator((String) null)
                    .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                    .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                    .build();
    private static final DateTimeFormatter LOCAL_TIMESTAMP =
            new DateTimeFormatterBuilder()
                    .append(DateTimeFormatter.ISO_LOCAL_DATE)
                    .appendLiteral(' ')
                    .append(DateTimeFormatter.ISO_LOCAL_TIME)
                    .toFormatter(Locale.ROOT)
                    .withZone(ZoneOffset.UTC);

    private final DateTimeFormatter zonedTimestamp;
    private final ByteBuilder text = new ByteBuilder();
    private JsonGenerator generator = newGenerator(text);

    /** A writer that shows instants in UTC. */
    public VariantToJson() {
        this(ZoneOffset.UTC);
    }

    /** A writer that shows instants in the given zone, with their offset. */
    public VariantToJson(ZoneId zone) {
        this.zonedTimestamp =
                new DateTimeFormatterBuilder()
                        .append(LOCAL_TIMESTAMP)
                        .appendOffset("+HH:MM:ss", "+00:00")
                        .toFormatter(Locale.ROOT)
                        .withZone(zone);
    }

    /** The JSON text in UTF-8. */
    public byte[] toBytes(VariantValue value) {
        try {
            write(value);
            generator.flush();
            return text.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            generator = newGenerator(text); // The old one is stuck inside the malformed value.
            throw e;
        } finally {
            if (text.retainedBytes() > RETAINED_BYTES) {
                text.release();
            }
            text.clear();
        }
    }

    public String toString(VariantValue value) {
        return new String(toBytes(value), StandardCharsets.UTF_8);
    }

    private void write(VariantValue value) throws IOException {
        switch (value.type()) {
            case OBJECT -> writeObject(value.asObject());
            case ARRAY -> writeArray(value.asArray());
            case NULL -> generator.writeNull();
            case BOOLEAN -> generator.writeBoolean(value.booleanValue());
            case INT8, INT16, INT32, INT64 -> generator.writeNumber(value.longValue());
            case DECIMAL4, DECIMAL8, DECIMAL16 ->
                    generator.writeNumber(
                            value.decimalValue().stripTrailingZeros().toPlainString());
            case FLOAT -> generator.writeNumber(value.floatValue());
            case DOUBLE -> generator.writeNumber(value.doubleValue());
            case STRING -> {
                Utf8.check(value.bytes(), value.payloadOffset(), value.payloadLength());
                generator.writeUTF8String(
                        value.bytes(), value.payloadOffset(), value.payloadLength());
            }
            case BINARY ->
                    generator.writeBinary(
                            value.bytes(), value.payloadOffset(), value.payloadLength());
            case UUID -> generator.writeString(value.uuidValue().toString());
            case DATE -> generator.writeString(LocalDate.ofEpochDay(value.longValue()).toString());
            case TIME ->
                    generator.writeString(
                            DateTimeFormatter.ISO_LOCAL_TIME.format(
                                    LocalTime.ofNanoOfDay(value.longValue() * NANOS_PER_MICRO)));
            case TIMESTAMP_TZ -> writeTimestamp(value, ChronoUnit.MICROS, zonedTimestamp);
            case TIMESTAMP_TZ_NANOS -> writeTimestamp(value, ChronoUnit.NANOS, zonedTimestamp);
            case TIMESTAMP_NTZ -> writeTimestamp(value, ChronoUnit.MICROS, LOCAL_TIMESTAMP);
            case TIMESTAMP_NTZ_NANOS -> writeTimestamp(value, ChronoUnit.NANOS, LOCAL_TIMESTAMP);
        }
    }

    private void writeObject(VariantObject object) throws IOException {
        generator.writeStartObject();
        for (int i = 0; i < object.size(); i++) {
            generator.writeFieldName(object.key(i));
            write(object.value(i));
        }
        generator.writeEndObject();
    }

    private void writeArray(VariantArray array) throws IOException {
        generator.writeStartArray();
        for (int i = 0; i < array.size(); i++) {
            write(array.get(i));
        }
        generator.writeEndArray();
    }

    private void writeTimestamp(VariantValue value, ChronoUnit unit, DateTimeFormatter format)
            throws IOException {
        generator.writeString(format.format(Instant.EPOCH.plus(value.longValue(), unit)));
    }

    private static JsonGenerator newGenerator(ByteBuilder out) {
        try {
            return FACTORY.createGenerator(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
