package io.github.flinkvariant.parquet.write;

import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * One leaf of the file's schema, and how to write it.
 *
 * @param shredded whether it lies inside a VARIANT. Other columns keep to the plain and dictionary
 *     encodings, the only ones that flink-parquet reads.
 */
record Column(Position position, PrimitiveType type, boolean shredded, boolean bloomFilter) {
    Column {
        // Parquet defines no hash for booleans.
        bloomFilter &= type.getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN;
    }

    boolean isFixedLength() {
        return type.getPrimitiveTypeName() == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    }

    boolean isBinary() {
        return isFixedLength() || type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    }
}
