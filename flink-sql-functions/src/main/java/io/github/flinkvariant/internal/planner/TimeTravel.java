package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.cast.SessionZone;
import io.github.flinkvariant.internal.table.parquet.PushdownSource;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.TimestampString;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.planner.plan.schema.IntermediateRelTable;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;
import org.apache.flink.table.planner.utils.ShortcutUtils;

/**
 * Makes each of our scans {@code FOR SYSTEM_TIME AS OF} a constant read at that time. Left to
 * itself, Flink's planner ignores the time if the table has an alias, and takes scans of one table
 * at different times for one.
 */
final class TimeTravel extends RelHomogeneousShuttle {
    private final RexShuttle subqueries =
            new RexShuttle() {
                @Override
                public RexNode visitSubQuery(RexSubQuery query) {
                    RexSubQuery visited = (RexSubQuery) super.visitSubQuery(query);
                    RelNode rewritten = query.rel.accept(TimeTravel.this);
                    return rewritten == query.rel ? visited : visited.clone(rewritten);
                }
            };

    private TimeTravel() {}

    static RelNode rewrite(RelNode plan) {
        return plan.accept(new TimeTravel());
    }

    @Override
    public RelNode visit(RelNode node) {
        if (node instanceof Snapshot snapshot
                && isConstant(snapshot.getPeriod())
                && readsHistory(snapshot.getInput())) {
            return at(snapshot.getPeriod(), snapshot.getInput());
        }
        return super.visit(node).accept(subqueries);
    }

    /** The period of a temporal join is a column instead. */
    private static boolean isConstant(RexNode period) {
        return !RexUtil.containsFieldAccess(period) && !RexUtil.containsInputRef(period);
    }

    /** Whether a plan reads any of our tables that keep their history. */
    private static boolean readsHistory(RelNode node) {
        if (node.getTable() instanceof IntermediateRelTable shared) {
            return readsHistory(shared.relNode());
        }
        return (node.getTable() instanceof TableSourceTable table && !optionsAt(table, 0).isEmpty())
                || node.getInputs().stream().anyMatch(TimeTravel::readsHistory);
    }

    private static RelNode at(RexNode period, RelNode input) {
        if (!(input instanceof TableScan scan
                && scan.getTable() instanceof TableSourceTable table)) {
            throw new ValidationException(
                    "FOR SYSTEM_TIME AS OF cannot be given to a view, or to a scan that sinks share. Give it to the view's tables.");
        }
        Map<String, String> time = optionsAt(table, epochMillis(period, scan.getCluster()));
        ResolvedCatalogTable definition = table.contextResolvedTable().getResolvedTable();
        Map<String, String> options = new HashMap<>(definition.getOptions());
        options.putAll(time);
        // Flink tells scans of one table apart by their hints.
        return LogicalTableScan.create(
                        scan.getCluster(),
                        SourceTables.withOptions(table, definition, options),
                        scan.getHints())
                .attachHints(List.of(RelHint.builder("OPTIONS").hintOptions(time).build()));
    }

    private static Map<String, String> optionsAt(TableSourceTable table, long epochMillis) {
        return PushdownSource.of(table.tableSource())
                .map(source -> source.optionsAt(epochMillis))
                .orElse(Map.of());
    }

    /** A TIMESTAMP is in the session's zone. */
    private static long epochMillis(RexNode period, RelOptCluster cluster) {
        List<RexNode> reduced = new ArrayList<>();
        Objects.requireNonNull(cluster.getPlanner().getExecutor())
                .reduce(cluster.getRexBuilder(), List.of(period), reduced);
        if (!(reduced.get(0) instanceof RexLiteral time) || time.isNull()) {
            throw new ValidationException("FOR SYSTEM_TIME AS OF needs a time, not " + period);
        }
        long millis = time.getValueAs(TimestampString.class).getMillisSinceEpoch();
        if (time.getTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
            return millis;
        }
        ZoneId zone = SessionZone.of(ShortcutUtils.unwrapTableConfig(cluster));
        return TimestampData.fromEpochMillis(millis)
                .toLocalDateTime()
                .atZone(zone)
                .toInstant()
                .toEpochMilli();
    }
}
