package io.github.flinkvariant.internal.iceberg.sink;

import io.github.flinkvariant.internal.iceberg.io.AdaptedLoader;
import java.util.Objects;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.flink.TableLoader;

/**
 * A table with the partitioning that a job's writers were planned with. Iceberg's aggregator loads
 * the table at each restart, and would enter their files under whatever spec it has by then.
 */
final class PlannedSpec extends BaseTable {
    private static final long serialVersionUID = 1L;

    private final int specId;

    private PlannedSpec(BaseTable table, int specId) {
        super(table.operations(), table.name(), table.reporter());
        this.specId = specId;
    }

    static TableLoader loader(TableLoader loader, int specId) {
        return new AdaptedLoader(loader, table -> new PlannedSpec(table, specId));
    }

    @Override
    public PartitionSpec spec() {
        return Objects.requireNonNull(
                specs().get(specId),
                "The table no longer has the partitioning that this job writes. Submit the job again.");
    }
}
