package io.github.flinkvariant.table.json;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.json.JsonText;
import io.github.flinkvariant.json.records.BadRecord;
import io.github.flinkvariant.json.records.JsonRecordReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Reads a message of any number of JSON records. If any part of it is bad, the whole message is one
 * bad record.
 */
public final class JsonDeserializationSchema implements DeserializationSchema<RowData> {
    private static final long serialVersionUID = 1L;

    /** What one subtask needs at run time. */
    private record State(
            JsonRecordReader records, RowMapper mapper, JsonMetrics metrics, List<RowData> rows) {}

    private final ReadPlan plan;
    private final TypeInformation<RowData> producedType;
    private final BadRecords badRecords;
    private transient @Nullable State state;

    public JsonDeserializationSchema(ReadPlan plan, TypeInformation<RowData> producedType) {
        this.plan = plan;
        this.producedType = producedType;
        this.badRecords = new BadRecords(plan);
    }

    @Override
    public void open(InitializationContext context) {
        state = newState(context.getMetricGroup());
    }

    @Override
    public void deserialize(byte @Nullable [] message, Collector<RowData> out) throws IOException {
        List<RowData> rows = read(message);
        for (int i = 0; i < rows.size(); i++) {
            out.collect(rows.get(i));
        }
    }

    /** For sources that take at most one row from a message. More are an error, never dropped. */
    @Override
    public @Nullable RowData deserialize(byte @Nullable [] message) throws IOException {
        List<RowData> rows = read(message);
        if (rows.size() > 1) {
            throw new BadRecordException(
                    "A message holds " + rows.size() + " records, but this source takes only one.");
        }
        return rows.isEmpty() ? null : rows.get(0);
    }

    @Override
    public boolean isEndOfStream(RowData nextElement) {
        return false;
    }

    @Override
    public TypeInformation<RowData> getProducedType() {
        return producedType;
    }

    private List<RowData> read(byte @Nullable [] message) throws IOException {
        if (state == null) {
            state = newState(new UnregisteredMetricsGroup());
        }
        State current = state;
        current.rows.clear();
        if (message == null) {
            return current.rows;
        }
        current.records.open(message);
        try {
            for (EncodedVariant record; (record = current.records.next()) != null; ) {
                current.rows.add(current.mapper.toRow(record));
            }
            current.metrics.countGood(message.length, current.rows.size());
        } catch (VariantException e) {
            current.rows.clear();
            reject(message, current.records.describe(e), current);
        }
        return current.rows;
    }

    private void reject(byte[] message, BadRecord bad, State current) throws BadRecordException {
        current.metrics.countBad(message.length, bad.reason());
        String description = badRecords.describe(bad, "byte " + bad.offset() + " of a message");
        if (plan.failsOnBadRecords()) {
            throw BadRecordException.avoidable(description);
        }
        if (plan.keepsBadRecords()) {
            byte[] original = Arrays.copyOf(message, Math.min(message.length, JsonText.MAX_BYTES));
            current.rows.add(current.mapper.toErrorRow(description, original));
        } else {
            badRecords.logSkipped(description);
        }
    }

    private State newState(MetricGroup metrics) {
        return new State(
                plan.newRecordReader(false),
                plan.newRowMapper(),
                new JsonMetrics(metrics),
                new ArrayList<>());
    }
}
