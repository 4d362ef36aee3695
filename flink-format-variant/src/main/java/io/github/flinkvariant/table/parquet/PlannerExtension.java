package io.github.flinkvariant.table.parquet;

import org.apache.flink.configuration.ReadableConfig;

/**
 * A service that adds a step to the planner. Flink tells a format neither which paths a query reads
 * nor how it filters them, so the step finds out and passes both back as format options.
 */
public interface PlannerExtension {
    /**
     * Called while the planner creates a table source. Never fails the query.
     *
     * @param configuration the configuration of the statement being planned
     */
    void install(ReadableConfig configuration);
}
