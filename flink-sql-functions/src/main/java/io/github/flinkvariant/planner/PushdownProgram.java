package io.github.flinkvariant.planner;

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
import scala.Option;

/** Runs Flink's optimizer program, or the user's, with our step before the physical phase. */
public final class PushdownProgram<C extends FlinkOptimizeContext> extends FlinkChainedProgram<C> {
    private static final String PHYSICAL_PHASE = "physical";

    private final Option<FlinkChainedProgram<C>> custom;

    /** Built for each query, because its phases depend on settings that may have changed. */
    private final Supplier<FlinkChainedProgram<C>> stock;

    private final boolean streaming;
    private final Consumer<Throwable> onFailure;

    private PushdownProgram(
            Option<FlinkChainedProgram<C>> custom,
            Supplier<FlinkChainedProgram<C>> stock,
            boolean streaming,
            Consumer<Throwable> onFailure) {
        this.custom = custom;
        this.stock = stock;
        this.streaming = streaming;
        this.onFailure = onFailure;
    }

    /** Wraps the configuration's programs, unless they are wrapped already. */
    public static void install(TableConfig config, Consumer<Throwable> onFailure) {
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
        // By name, because each installation has its own class loader.
        boolean wrapped =
                custom.isDefined()
                        && custom.get()
                                .getClass()
                                .getName()
                                .equals(PushdownProgram.class.getName());
        return wrapped ? custom.get() : new PushdownProgram<>(custom, stock, streaming, onFailure);
    }

    @Override
    public RelNode optimize(RelNode root, C context) {
        FlinkChainedProgram<C> program = custom.isDefined() ? custom.get() : stock.get();
        if (program.get(PHYSICAL_PHASE).isEmpty()) {
            return program.optimize(root, context);
        }
        FlinkChainedProgram<C> extended = new FlinkChainedProgram<>();
        for (String phase : program.getProgramNames()) {
            extended.addLast(phase, program.get(phase).get());
        }
        extended.addBefore(PHYSICAL_PHASE, "variant_pushdown", (plan, unused) -> pushDown(plan));
        return extended.optimize(root, context);
    }

    private RelNode pushDown(RelNode plan) {
        try {
            return new PlanWalker(streaming).rewrite(plan);
        } catch (LinkageError | RuntimeException e) {
            onFailure.accept(e);
            return plan;
        }
    }
}
