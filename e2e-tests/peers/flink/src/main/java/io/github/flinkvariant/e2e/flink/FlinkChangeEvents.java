package io.github.flinkvariant.e2e.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.e2e.harness.ChangeEvents;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.internal.table.debezium.DebeziumFormat;
import io.github.flinkvariant.internal.table.records.FormatContext;
import io.github.flinkvariant.internal.table.records.RecordDeserializationSchema;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.debezium.DebeziumJsonDeserializationSchema;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VariantType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;

/** The bundle's {@code debezium-variant-json} and Flink's {@code debezium-json}. */
public final class FlinkChangeEvents
        implements ChangeEvents, DeserializationSchema.InitializationContext {
    private static final byte[] ID = "id".getBytes(UTF_8);

    /** Finding an id in a VARIANT is not the work that is measured, so it is done rarely. */
    private static final int ID_INTERVAL = 17;

    private List<byte[]> messages = List.of();
    private RowType rowType = new RowType(List.of());
    private boolean hasSchema;

    @Override
    public void load(List<String> texts, String columns, boolean withSchema) {
        messages = texts.stream().map(text -> text.getBytes(UTF_8)).toList();
        rowType =
                (RowType)
                        LogicalTypeParser.parse(
                                "ROW<" + columns + ">", getClass().getClassLoader());
        hasSchema = withSchema;
    }

    /** The checksum covers each row's kind, and the ids of some rows. */
    @Override
    public long read(Reader reader, int messageCount) throws Exception {
        DeserializationSchema<RowData> format =
                switch (reader) {
                    case OUR_VARIANT -> ours(RowType.of(new VariantType()));
                    case OUR_COLUMNS -> ours(rowType);
                    case FLINKS_COLUMNS -> flinks();
                };
        format.open(this);
        List<RowData> rows = new ArrayList<>();
        ListCollector<RowData> collector = new ListCollector<>(rows);
        long checksum = 0;
        int count = 0;
        for (byte[] message : messages.subList(0, messageCount)) {
            format.deserialize(message, collector);
            for (RowData row : rows) {
                checksum = 31 * checksum + row.getRowKind().toByteValue();
                if (count++ % ID_INTERVAL == 0) {
                    checksum += reader == Reader.OUR_VARIANT ? idInVariant(row) : row.getLong(0);
                }
            }
            rows.clear();
        }
        return checksum;
    }

    @Override
    public MetricGroup getMetricGroup() {
        return new UnregisteredMetricsGroup();
    }

    @Override
    public UserCodeClassLoader getUserCodeClassLoader() {
        return SimpleUserCodeClassLoader.create(getClass().getClassLoader());
    }

    private static long idInVariant(RowData row) {
        VariantObject record = FlinkVariants.unwrap(row.getVariant(0)).root().asObject();
        return Objects.requireNonNull(record.get(ID)).longValue();
    }

    private static DeserializationSchema<RowData> ours(RowType rowType) {
        FormatContext table =
                FormatContext.of(
                        DebeziumFormat.TYPE.identifier(),
                        rowType,
                        new Configuration(),
                        ZoneOffset.UTC);
        return new RecordDeserializationSchema<>(
                DebeziumFormat.TYPE.create(table), InternalTypeInfo.of(rowType));
    }

    private DeserializationSchema<RowData> flinks() {
        return new DebeziumJsonDeserializationSchema(
                TypeConversions.fromLogicalToDataType(rowType),
                List.of(),
                InternalTypeInfo.of(rowType),
                hasSchema,
                false,
                TimestampFormat.SQL);
    }
}
