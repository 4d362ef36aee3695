package io.github.flinkvariant.internal.table.records;

import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantException.Reason;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.cast.PathCast;
import io.github.flinkvariant.internal.cast.VariantCastException;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.table.records.RecordColumns.Column;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Finds one column's value in each record, and converts it. It is not thread-safe. */
final class ColumnMapper {
    private final Column column;
    private final VariantPath path;
    private final PathCast cast;

    /** The path's only step, if that is a key. */
    private final byte @Nullable [] key;

    // Where that key was last found. Records with the same keys share their metadata's array.
    private byte @Nullable [] lastMetadata;
    private int lastKeyId;
    private int lastIndex;

    ColumnMapper(Column column, VariantPath path, ZoneId zone) {
        this.column = column;
        this.path = path;
        this.cast = new PathCast(column.type(), CastMode.KEEP_MEANING, zone);
        boolean topLevel = path.steps().size() == 1 && path.steps().get(0) instanceof PathStep.Key;
        this.key = topLevel ? path.keyBytes(0) : null;
    }

    int index() {
        return column.index();
    }

    /** {@code object} is the record as an object, if it is one. All columns share that view. */
    @Nullable Object valueIn(VariantValue root, @Nullable VariantObject object) {
        try {
            return key != null && object != null
                    ? cast.applyToFound(path, field(object, key))
                    : cast.apply(path, root);
        } catch (VariantCastException e) {
            throw new VariantException(
                    Reason.MISMATCH,
                    e.getMessage() + " for column " + Excerpts.quote(column.name()));
        }
    }

    private @Nullable VariantValue field(VariantObject object, byte[] name) {
        if (object.metadata().bytes() != lastMetadata
                || lastIndex >= object.size()
                || object.keyId(lastIndex) != lastKeyId) {
            int index = object.indexOf(name);
            if (index < 0) {
                return null;
            }
            lastMetadata = object.metadata().bytes();
            lastKeyId = object.keyId(index);
            lastIndex = index;
        }
        return object.value(lastIndex);
    }
}
