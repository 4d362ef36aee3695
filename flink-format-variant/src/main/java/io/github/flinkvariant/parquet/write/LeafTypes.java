package io.github.flinkvariant.parquet.write;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timeType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.uuidType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import io.github.flinkvariant.shredding.ScalarType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet type of each scalar, by the table in the shredding spec. */
final class LeafTypes {
    /** Both fixed-length types, the UUID and the widest decimal, have this many bytes. */
    private static final int FIXED_LENGTH = 16;

    private LeafTypes() {}

    static PrimitiveType of(ScalarType scalar, Position at) {
        return switch (scalar.type()) {
            case BOOLEAN -> of(BOOLEAN, null, at);
            case INT8 -> of(INT32, intType(Byte.SIZE, true), at);
            case INT16 -> of(INT32, intType(Short.SIZE, true), at);
            case INT32 -> of(INT32, null, at);
            case INT64 -> of(INT64, null, at);
            case FLOAT -> of(FLOAT, null, at);
            case DOUBLE -> of(DOUBLE, null, at);
            case DECIMAL4 -> of(INT32, decimalType(scalar.scale(), scalar.precision()), at);
            case DECIMAL8 -> of(INT64, decimalType(scalar.scale(), scalar.precision()), at);
            case DECIMAL16 ->
                    of(FIXED_LEN_BYTE_ARRAY, decimalType(scalar.scale(), scalar.precision()), at);
            case DATE -> of(INT32, dateType(), at);
            case TIME -> of(INT64, timeType(false, TimeUnit.MICROS), at);
            case TIMESTAMP_TZ -> of(INT64, timestampType(true, TimeUnit.MICROS), at);
            case TIMESTAMP_NTZ -> of(INT64, timestampType(false, TimeUnit.MICROS), at);
            case TIMESTAMP_TZ_NANOS -> of(INT64, timestampType(true, TimeUnit.NANOS), at);
            case TIMESTAMP_NTZ_NANOS -> of(INT64, timestampType(false, TimeUnit.NANOS), at);
            case BINARY -> of(BINARY, null, at);
            case STRING -> of(BINARY, stringType(), at);
            case UUID -> of(FIXED_LEN_BYTE_ARRAY, uuidType(), at);
            case NULL, OBJECT, ARRAY ->
                    throw new IllegalArgumentException(scalar + " is not the type of a column");
        };
    }

    static PrimitiveType of(
            PrimitiveTypeName physical, @Nullable LogicalTypeAnnotation logical, Position at) {
        return Types.primitive(physical, at.repetition())
                .length(physical == FIXED_LEN_BYTE_ARRAY ? FIXED_LENGTH : 0)
                .as(logical)
                .named(at.name());
    }
}
