package io.github.flinkvariant.internal.table;

import java.util.ServiceLoader;
import org.apache.flink.configuration.ReadableConfig;

/**
 * A service that adds steps to the planner. Flink tells a format neither which paths a query reads
 * nor how it filters them, and it compares a VARIANT's encoding where a query means its value.
 */
public interface PlannerExtension {
    /**
     * Called while the planner creates a table source or sink.
     *
     * @param configuration the configuration of the statement being planned
     * @return false if this planner cannot take the steps
     */
    boolean install(ReadableConfig configuration);

    /** Installs every extension on the class path, and tells whether one has added its steps. */
    static boolean installAll(ReadableConfig configuration) {
        boolean installed = false;
        for (PlannerExtension extension :
                ServiceLoader.load(
                        PlannerExtension.class, PlannerExtension.class.getClassLoader())) {
            installed |= extension.install(configuration);
        }
        return installed;
    }
}
