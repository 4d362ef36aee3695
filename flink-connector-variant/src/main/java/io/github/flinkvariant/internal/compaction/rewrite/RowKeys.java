package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.encoding.VariantMetadata;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.internal.filter.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** The sort keys of one row. They spill as one Variant scalar after another. */
final class RowKeys implements Comparable<RowKeys> {
    /** The Variant null, which stands for all that comes last. */
    private static final byte UNORDERED = 0;

    private final byte[] encoded;
    private final SortKey[] keys;

    RowKeys(byte[] encoded) {
        List<SortKey> decoded = new ArrayList<>(1);
        int at = 0;
        while (at < encoded.length) {
            VariantValue key =
                    VariantValue.of(VariantMetadata.EMPTY, encoded, at, encoded.length - at);
            decoded.add(SortKey.of(key));
            at += key.sizeInBytes();
        }
        this.encoded = encoded;
        this.keys = decoded.toArray(SortKey[]::new);
    }

    /** The keys that some functions find in a row. {@code buffer} is overwritten. */
    static RowKeys of(
            RowData row,
            List<Function<RowData, @Nullable VariantValue>> fields,
            ByteBuilder buffer) {
        buffer.clear();
        for (var field : fields) {
            VariantValue key = field.apply(row);
            if (key == null
                    || key.type() == VariantType.OBJECT
                    || key.type() == VariantType.ARRAY) {
                buffer.write(UNORDERED);
            } else {
                buffer.write(key.bytes(), key.offset(), key.sizeInBytes());
            }
        }
        return new RowKeys(buffer.toByteArray());
    }

    byte[] encoded() {
        return encoded;
    }

    /** Sets the index of each sort field for which the row has a value that can be ordered. */
    void markOrdered(BitSet fields) {
        for (int field = 0; field < keys.length; field++) {
            if (keys[field].isOrdered()) {
                fields.set(field);
            }
        }
    }

    /** A string is held both encoded and decoded. */
    long retainedBytes() {
        return 2L * encoded.length;
    }

    @Override
    public int compareTo(RowKeys other) {
        return Arrays.compare(keys, other.keys);
    }
}
