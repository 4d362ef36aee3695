package io.github.flinkvariant.parquet.read;

import io.github.flinkvariant.shredding.rebuild.LeafColumn;
import java.util.Arrays;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Turns a column's current value into Flink's internal data. */
@FunctionalInterface
interface Conversion {
    Object convert(LeafColumn column);

    /** The conversion to a declared type, or null if that could lose something. */
    static @Nullable Conversion of(SchemaNode leaf, LogicalType declared) {
        ColumnType type = leaf.type();
        return switch (type.kind()) {
            case BOOLEAN ->
                    declared.is(LogicalTypeRoot.BOOLEAN) ? column -> column.bits() != 0 : null;
            case SIGNED, UNSIGNED -> NumberConversions.ofInteger(leaf, declared);
            case DECIMAL -> NumberConversions.ofDecimal(leaf, declared);
            case FLOAT16, FLOAT, DOUBLE -> NumberConversions.ofFloatingPoint(type, declared);
            case STRING, BYTES, UUID -> ofBytes(type, declared);
            case DATE -> declared.is(LogicalTypeRoot.DATE) ? column -> (int) column.bits() : null;
            case TIME -> TimeConversions.ofTime(leaf, declared);
            case TIMESTAMP_LOCAL, TIMESTAMP_UTC, INT96 ->
                    TimeConversions.ofTimestamp(leaf, declared);
            case NULL, OTHER -> null;
        };
    }

    private static @Nullable Conversion ofBytes(ColumnType type, LogicalType declared) {
        return switch (declared.getTypeRoot()) {
            case BINARY, VARBINARY -> Conversion::copy;
            // Old writers leave their strings unannotated.
            case CHAR, VARCHAR ->
                    type.kind() == ColumnType.Kind.UUID
                            ? null
                            : new Shared(column -> StringData.fromBytes(copy(column)));
            default -> null;
        };
    }

    private static byte[] copy(LeafColumn column) {
        int offset = column.offset();
        return Arrays.copyOfRange(column.bytes(), offset, offset + column.length());
    }

    /** Converts each dictionary entry once. The results must be immutable. */
    final class Shared implements Conversion {
        private static final int MAX_ENTRIES = 1 << 16;

        private final Conversion conversion;
        private @Nullable Object[] entries = {};

        Shared(Conversion conversion) {
            this.conversion = conversion;
        }

        @Override
        public Object convert(LeafColumn column) {
            int id = column.dictionaryId();
            if (id < 0 || id >= MAX_ENTRIES) {
                return conversion.convert(column);
            }
            if (id >= entries.length) {
                entries = Arrays.copyOf(entries, id * 2 + 1);
            }
            Object value = entries[id];
            if (value == null) {
                value = conversion.convert(column);
                entries[id] = value;
            }
            return value;
        }
    }
}
