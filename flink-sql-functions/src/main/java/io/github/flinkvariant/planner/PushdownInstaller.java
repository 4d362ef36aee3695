package io.github.flinkvariant.planner;

import io.github.flinkvariant.table.parquet.PlannerExtension;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.flink.FlinkVersion;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.TableConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds the step to a statement's planner, or else leaves the query to read whole values. */
public final class PushdownInstaller implements PlannerExtension {
    private static final Logger LOG = LoggerFactory.getLogger(PushdownInstaller.class);
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    /** The planner's internals can change their meaning in any release, and still link. */
    private static final Set<String> TESTED_VERSIONS = Set.of("2.1", "2.2", "2.3");

    private static final String PLANNER_PACKAGE = "org.apache.flink.table.planner.";

    @Override
    public void install(ReadableConfig configuration) {
        callingPlanner()
                .ifPresent(
                        planner ->
                                install(
                                        configuration,
                                        FlinkVersion.current().toString(),
                                        planner,
                                        PushdownInstaller::warnOnce));
    }

    static void install(
            ReadableConfig configuration,
            String flinkVersion,
            ClassLoader planner,
            Consumer<Throwable> onFailure) {
        if (!TESTED_VERSIONS.contains(flinkVersion)) {
            onFailure.accept(
                    new UnsupportedOperationException(
                            "Pushdown is not tested on Flink " + flinkVersion));
            return;
        }
        try {
            new StepClassLoader(planner)
                    .loadClass(StepClassLoader.STEP_PACKAGE + "PushdownProgram")
                    .getMethod("install", TableConfig.class, Consumer.class)
                    .invoke(null, configuration, onFailure);
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
            onFailure.accept(e);
        }
    }

    /** The stack is the one way to the planner's class loader that all versions have. */
    private static Optional<ClassLoader> callingPlanner() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(
                        frames ->
                                frames.map(StackWalker.StackFrame::getDeclaringClass)
                                        .filter(type -> type.getName().startsWith(PLANNER_PACKAGE))
                                        .findFirst())
                .map(Class::getClassLoader);
    }

    private static void warnOnce(Throwable cause) {
        if (WARNED.compareAndSet(false, true)) {
            LOG.warn(
                    "Queries on variant-parquet tables will read whole values and skip nothing."
                            + " Their results are not affected.",
                    cause);
        }
    }
}
