package io.github.flinkvariant.internal.iceberg.source;

import static io.github.flinkvariant.iceberg.VariantIcebergOptions.SKIP_OVERWRITE_SNAPSHOTS;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.apache.flink.table.api.ValidationException;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.IncrementalAppendScan;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * A table whose incremental scans fail where they would miss rows. Iceberg plans only the appends
 * that it still has, and passes over all else without a word.
 */
final class AppendsGuard extends BaseTable {
    private static final long serialVersionUID = 1L;

    private final boolean skipsOverwrites;

    AppendsGuard(BaseTable table, boolean skipsOverwrites) {
        super(table.operations(), table.name(), table.reporter());
        this.skipsOverwrites = skipsOverwrites;
    }

    @Override
    public IncrementalAppendScan newIncrementalAppendScan() {
        return new Guarded(this, super.newIncrementalAppendScan(), null, null).asScan();
    }

    /** {@code after} is null for a read that began at a table without snapshots. */
    private void check(@Nullable Long after, long last) {
        for (Snapshot snapshot : SnapshotUtil.ancestorsBetween(this, last, after)) {
            Long parent = snapshot.parentId();
            if (parent != null && !parent.equals(after) && snapshot(parent) == null) {
                throw new ValidationException(
                        "The history of %s ends at the snapshot %d, and does not reach back to where this read stands. Snapshots were expired or rolled back."
                                .formatted(name(), snapshot.snapshotId()));
            }
            if (!skipsOverwrites && overwrites(snapshot)) {
                throw new ValidationException(
                        "The snapshot %d of %s overwrites rows, and a streaming read follows only appends. To go on without its rows, set '%s' to true."
                                .formatted(
                                        snapshot.snapshotId(),
                                        name(),
                                        SKIP_OVERWRITE_SNAPSHOTS.key()));
            }
        }
    }

    private static boolean overwrites(Snapshot snapshot) {
        return DataOperations.OVERWRITE.equals(snapshot.operation())
                && PropertyUtil.propertyAsLong(
                                snapshot.summary(), SnapshotSummary.ADDED_RECORDS_PROP, 0)
                        > 0;
    }

    /**
     * Follows the calls that narrow a scan. Iceberg's own class for it cannot be extended, and does
     * not tell its range.
     */
    private record Guarded(
            AppendsGuard table,
            IncrementalAppendScan scan,
            @Nullable Long after,
            @Nullable Long last)
            implements InvocationHandler {
        IncrementalAppendScan asScan() {
            Class<IncrementalAppendScan> type = IncrementalAppendScan.class;
            return type.cast(
                    Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            String name = method.getName();
            if (name.startsWith("plan") && last != null) {
                table.check(after, last);
            }
            Object result;
            try {
                result = method.invoke(scan, arguments);
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNull(e.getCause());
            }
            if (!(result instanceof IncrementalAppendScan narrowed)) {
                return result;
            }
            return new Guarded(
                            table,
                            narrowed,
                            name.equals("fromSnapshotExclusive") && arguments[0] instanceof Long id
                                    ? id
                                    : after,
                            name.equals("toSnapshot") && arguments[0] instanceof Long id
                                    ? id
                                    : last)
                    .asScan();
        }
    }
}
