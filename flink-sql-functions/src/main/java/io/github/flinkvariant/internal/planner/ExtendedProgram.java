package io.github.flinkvariant.internal.planner;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.planner.calcite.CalciteConfig;
import org.apache.flink.table.planner.plan.optimize.program.FlinkBatchProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkChainedProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeContext;
import org.apache.flink.table.planner.plan.optimize.program.FlinkStreamProgram;
import org.apache.flink.table.planner.utils.TableConfigUtils;
import org.apache.flink.table.types.inference.CallContext;
import scala.Option;

/** Runs Flink's optimizer program, or the user's, with our steps before the physical phase. */
public final class ExtendedProgram<C extends FlinkOptimizeContext> extends FlinkChainedProgram<C> {
    private static final String PHYSICAL_PHASE = "physical";
    private static final String EQUALITY_PHASE = "variant_equality";

    private final Option<FlinkChainedProgram<C>> custom;

    /** Built for each query, because its phases depend on settings that may have changed. */
    private final Supplier<FlinkChainedProgram<C>> stock;

    private final boolean streaming;
    private final Consumer<Throwable> onFailure;

    private ExtendedProgram(
            Option<FlinkChainedProgram<C>> custom,
            Supplier<FlinkChainedProgram<C>> stock,
            boolean streaming,
            Consumer<Throwable> onFailure) {
        this.custom = custom;
        this.stock = stock;
        this.streaming = streaming;
        this.onFailure = onFailure;
    }

    /**
     * Wraps a statement's programs, unless they are wrapped already.
     *
     * @param statement the statement's {@link TableConfig}, or the context of a call in it
     */
    public static void install(Object statement, Consumer<Throwable> onFailure)
            throws ReflectiveOperationException {
        TableConfig config =
                statement instanceof CallContext call
                        ? CallContexts.configOf(call)
                        : (TableConfig) statement;
        if (config == null) {
            return;
        }
        CalciteConfig current = TableConfigUtils.getCalciteConfig(config);
        config.setPlannerConfig(
                CalciteConfig.createBuilder(current)
                        .replaceBatchProgram(
                                wrap(
                                        current.getBatchProgram(),
                                        () -> FlinkBatchProgram.buildProgram(config),
                                        false,
                                        onFailure))
                        .replaceStreamProgram(
                                wrap(
                                        current.getStreamProgram(),
                                        () -> FlinkStreamProgram.buildProgram(config),
                                        true,
                                        onFailure))
                        .build());
    }

    private static <C extends FlinkOptimizeContext> FlinkChainedProgram<C> wrap(
            Option<FlinkChainedProgram<C>> custom,
            Supplier<FlinkChainedProgram<C>> stock,
            boolean streaming,
            Consumer<Throwable> onFailure) {
        // By name, because a format and a function may come from different class loaders.
        boolean wrapped =
                custom.isDefined()
                        && custom.get()
                                .getClass()
                                .getName()
                                .equals(ExtendedProgram.class.getName());
        return wrapped ? custom.get() : new ExtendedProgram<>(custom, stock, streaming, onFailure);
    }

    @Override
    public RelNode optimize(RelNode query, C context) {
        RelNode root = TimeTravel.rewrite(query);
        FlinkChainedProgram<C> program = custom.isDefined() ? custom.get() : stock.get();
        if (program.get(PHYSICAL_PHASE).isEmpty()) {
            return program.optimize(root, context);
        }
        FlinkChainedProgram<C> extended = new FlinkChainedProgram<>();
        for (String phase : program.getProgramNames()) {
            extended.addLast(phase, program.get(phase).get());
        }
        extended.addBefore(PHYSICAL_PHASE, EQUALITY_PHASE, (plan, unused) -> compareByValue(plan));
        // Seen after the other step, v['key'] reads less. Streaming scans that a savepoint has
        // merged would then differ, and be kept apart.
        extended.addBefore(
                streaming ? EQUALITY_PHASE : PHYSICAL_PHASE,
                "variant_pushdown",
                (plan, unused) -> pushDown(plan));
        FileScans.addTo(extended, onFailure);
        return extended.optimize(root, context);
    }

    /** A failure here fails the query, whose result could otherwise be wrong. */
    private RelNode compareByValue(RelNode plan) {
        RelNode canonical = CanonicalResults.rewrite(plan);
        return streaming ? canonical : BatchKeys.rewrite(canonical);
    }

    private RelNode pushDown(RelNode plan) {
        try {
            return new PlanWalker(streaming).rewrite(plan);
        } catch (LinkageError | AssertionError | RuntimeException e) {
            onFailure.accept(e);
            return plan;
        }
    }
}
