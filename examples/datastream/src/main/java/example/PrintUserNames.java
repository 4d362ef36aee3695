package example;

import io.github.flinkvariant.VariantParquet;
import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.path.VariantPath;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.Collector;

/** Prints one field of each event, and reads no other. Argument: the lake's directory. */
public final class PrintUserNames {
    private static final VariantPath NAME = VariantPath.parse("$.user.name");

    private PrintUserNames() {}

    public static void main(String[] arguments) throws Exception {
        Path lake = new Path(arguments[0]);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();

        VariantParquet parquet = VariantParquet.forVariant().readPaths("v", "$.user.name");
        FileSource<RowData> source =
                FileSource.forBulkFileFormat(parquet.bulkFormat(), lake).build();

        env.fromSource(source, WatermarkStrategy.noWatermarks(), "lake")
                .flatMap(PrintUserNames::userName, Types.STRING)
                .print("user");
        env.execute("Print user names");
    }

    private static void userName(RowData row, Collector<String> names) {
        if (row.isNullAt(0)) {
            return;
        }
        VariantValue name = NAME.find(FlinkVariants.unwrap(row.getVariant(0)).root());
        if (name != null && name.type() == VariantType.STRING) {
            names.collect(name.stringValue());
        }
    }
}
