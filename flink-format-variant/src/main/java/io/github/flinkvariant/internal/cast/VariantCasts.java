package io.github.flinkvariant.internal.cast;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.json.JsonPrinter;
import io.github.flinkvariant.internal.json.ScalarText;
import io.github.flinkvariant.json.VariantToJson;
import java.time.ZoneId;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Picks the conversion for a Flink type, and adds what all share: nulls and failures. */
public final class VariantCasts {
    private final CastMode mode;
    private final ZoneId zone;
    private final VariantBuilder builder = new VariantBuilder();
    private final VariantToJson json;

    private VariantCasts(CastMode mode, ZoneId zone) {
        this.mode = mode;
        this.zone = zone;
        this.json = new VariantToJson(zone);
    }

    /**
     * A cast to {@code type}. The zone relates instants to local dates and times.
     *
     * @throws ValidationException if no Variant converts to the type
     */
    public static VariantCast to(LogicalType type, CastMode mode, ZoneId zone) {
        if (mode == CastMode.JSON) {
            JsonPrinter printer = new JsonPrinter(zone);
            return value ->
                    value == null ? null : StringData.fromBytes(printer.toCanonicalBytes(value));
        }
        return new VariantCasts(mode, zone).cast(type);
    }

    private VariantCast cast(LogicalType type) {
        ValueConversion conversion = conversion(type);
        boolean holdsVariantNull = type.is(LogicalTypeRoot.VARIANT);
        boolean nullable = type.isNullable();
        return value -> {
            if (value == null || (value.type() == VariantType.NULL && !holdsVariantNull)) {
                return nullable ? null : fail(value, type, conversion);
            }
            Object result = conversion.convert(value);
            return result != null ? result : fail(value, type, conversion);
        };
    }

    private ValueConversion conversion(LogicalType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> new ToBoolean(mode);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> new ToInteger(type.getTypeRoot(), mode);
            case FLOAT, DOUBLE -> new ToFloatingPoint(type.is(LogicalTypeRoot.FLOAT), mode);
            case DECIMAL -> new ToDecimal((DecimalType) type, mode);
            case CHAR, VARCHAR ->
                    new ToText(
                            LogicalTypeChecks.getLength(type),
                            ScalarText.withoutOffset(zone),
                            json);
            case BINARY, VARBINARY -> new ToBytes(LogicalTypeChecks.getLength(type), mode);
            case DATE,
                    TIME_WITHOUT_TIME_ZONE,
                    TIMESTAMP_WITHOUT_TIME_ZONE,
                    TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                    new ToTemporal(type, mode, zone);
            case VARIANT -> value -> FlinkVariants.wrap(builder.canonicalize(value));
            case ARRAY -> {
                LogicalType element = ((ArrayType) type).getElementType();
                yield ToContainer.array(element, cast(element));
            }
            case MAP -> ToContainer.map(cast(valueType((MapType) type)));
            case ROW ->
                    ToContainer.row(
                            ((RowType) type).getFieldNames(),
                            type.getChildren().stream().map(this::cast).toList());
            default -> throw unsupported(type);
        };
    }

    private static LogicalType valueType(MapType type) {
        if (!type.getKeyType().is(LogicalTypeFamily.CHARACTER_STRING)) {
            throw unsupported(type);
        }
        return type.getValueType();
    }

    private @Nullable Object fail(
            @Nullable VariantValue value, LogicalType type, ValueConversion conversion) {
        if (mode.failsAsNull()) {
            return null;
        }
        if (value == null) {
            throw new VariantCastException("a missing value", type, null);
        }
        throw new VariantCastException(
                Excerpts.quote(json.toString(value)), type, conversion.explainFailure(value));
    }

    private static ValidationException unsupported(LogicalType type) {
        return new ValidationException(
                "A VARIANT cannot be converted to " + type.asSummaryString());
    }
}
