package io.github.flinkvariant.cli.ingest;

import java.io.IOException;
import java.util.List;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Where the rows of an {@code ingest} come from. Creating one checks its options. */
interface RowSource {
    /** The VARIANT {@code v}, any further columns, and then the {@link #partitionKeys}. */
    RowType rowType();

    /** The partitions that the input has, and the output keeps. */
    List<String> partitionKeys();

    /** Differs for two ways to read one input that would give other rows. */
    String fingerprint();

    /** The good rows. Bad records that are kept wait in {@code scratch}. */
    DataStream<RowData> read(StreamExecutionEnvironment environment, Input input, Path scratch)
            throws IOException;
}
