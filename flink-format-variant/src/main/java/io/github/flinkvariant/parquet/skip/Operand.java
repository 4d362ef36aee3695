package io.github.flinkvariant.parquet.skip;

import io.github.flinkvariant.path.VariantPath;
import java.io.Serializable;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * What a filter tests: an ordinary column of the given type or, with a path, the value that {@code
 * TRY_VARIANT_GET(column, path, type)} gives. Where {@code VARIANT_GET} would fail instead, the row
 * may be skipped or not.
 */
public record Operand(String column, @Nullable VariantPath path, LogicalType type)
        implements Serializable {
    /** Scalars and VARIANT can be tested, at least for NULL. */
    public static boolean supports(LogicalType type) {
        return type.is(LogicalTypeRoot.VARIANT)
                || type.isAnyOf(
                        LogicalTypeFamily.NUMERIC,
                        LogicalTypeFamily.CHARACTER_STRING,
                        LogicalTypeFamily.BINARY_STRING,
                        LogicalTypeFamily.DATETIME)
                || type.is(LogicalTypeRoot.BOOLEAN);
    }
}
