package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.table.PlannerExtension;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.flink.FlinkVersion;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.types.inference.TypeStrategy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds our steps to the planner of a statement that uses one of our formats or functions. */
public final class StepInstaller implements PlannerExtension {
    private static final Logger LOG = LoggerFactory.getLogger(StepInstaller.class);
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    /**
     * Makes a failure fail the query, so that no test passes on the fallback. The build sets it, in
     * the environment so that every process that a test starts has it too.
     */
    private static final boolean STRICT =
            Boolean.parseBoolean(System.getenv("FLINK_VARIANT_STRICT_PLANNER"));

    /** The planner's internals can change their meaning in any release, and still link. */
    private static final Set<String> TESTED_VERSIONS = Set.of("2.1", "2.2", "2.3");

    private static final String PLANNER_PACKAGE = "org.apache.flink.table.planner.";

    @Override
    public boolean install(ReadableConfig configuration) {
        return callingPlanner().map(planner -> install(configuration, planner)).orElse(false);
    }

    /**
     * A function's strategy for its result type, which also installs the steps. Type inference is
     * the only call from the planner that a function gets before its statement is optimized.
     */
    public static TypeStrategy installing(TypeStrategy result) {
        return call -> {
            if (isOfPlanner(call.getClass())) {
                install(call, call.getClass().getClassLoader());
            }
            return result.inferType(call);
        };
    }

    static boolean supportsThisFlink() {
        return TESTED_VERSIONS.contains(FlinkVersion.current().toString());
    }

    private static boolean install(Object statement, ClassLoader planner) {
        return install(
                statement, FlinkVersion.current().toString(), planner, StepInstaller::report);
    }

    /** {@code statement} is the statement's configuration, or the context of a call in it. */
    static boolean install(
            Object statement,
            String flinkVersion,
            ClassLoader planner,
            Consumer<Throwable> onFailure) {
        if (!TESTED_VERSIONS.contains(flinkVersion)) {
            onFailure.accept(
                    new UnsupportedOperationException(
                            "The planner steps are not tested on Flink " + flinkVersion));
            return false;
        }
        try {
            StepClassLoader.over(planner)
                    .loadClass(StepClassLoader.STEP_PACKAGE + "ExtendedProgram")
                    .getMethod("install", Object.class, Consumer.class)
                    .invoke(null, statement, onFailure);
            return true;
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
            onFailure.accept(e);
            return false;
        }
    }

    /** The stack is the one way to the planner's class loader that all versions have. */
    private static Optional<ClassLoader> callingPlanner() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(
                        frames ->
                                frames.map(StackWalker.StackFrame::getDeclaringClass)
                                        .filter(StepInstaller::isOfPlanner)
                                        .findFirst())
                .map(Class::getClassLoader);
    }

    private static boolean isOfPlanner(Class<?> type) {
        return type.getName().startsWith(PLANNER_PACKAGE);
    }

    static void report(Throwable cause) {
        if (STRICT) {
            throw new IllegalStateException("A planner step of flink-variant failed", cause);
        }
        if (WARNED.compareAndSet(false, true)) {
            LOG.warn(
                    "Queries are planned without a step of flink-variant. Scans may read whole"
                            + " values and skip nothing, and v['key'] may compare as unequal to an"
                            + " equal value. The results of VARIANT_GET are not affected.",
                    cause);
        }
    }
}
