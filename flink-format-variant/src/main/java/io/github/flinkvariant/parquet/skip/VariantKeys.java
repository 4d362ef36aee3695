package io.github.flinkvariant.parquet.skip;

import io.github.flinkvariant.cast.CastMode;
import io.github.flinkvariant.cast.VariantCast;
import io.github.flinkvariant.cast.VariantCasts;
import io.github.flinkvariant.encoding.VariantValue;
import java.time.ZoneId;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Gives a Variant value its key, by the very conversion that the query applies to it. */
record VariantKeys(LogicalType type, VariantCast cast) {
    static VariantKeys of(LogicalType type, ZoneId zone) {
        return new VariantKeys(type, VariantCasts.to(type.copy(true), CastMode.TRY, zone));
    }

    @Nullable Key keyOf(@Nullable VariantValue value) {
        Object converted = type.is(LogicalTypeRoot.VARIANT) ? value : cast.apply(value);
        return converted == null ? null : Key.of(converted, type);
    }
}
