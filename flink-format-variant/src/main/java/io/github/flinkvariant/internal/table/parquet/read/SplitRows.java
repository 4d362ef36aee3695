package io.github.flinkvariant.internal.table.parquet.read;

import io.github.flinkvariant.internal.parquet.read.FileSplit;
import io.github.flinkvariant.internal.parquet.read.ParquetFile;
import io.github.flinkvariant.internal.parquet.read.RowReader;
import java.io.IOException;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** The rows that a plan gives for one split. Its methods are those of {@link ParquetRowReader}. */
sealed interface SplitRows {
    @Nullable RowData read() throws IOException;

    long position();

    long decodedBytes();

    /** A row for each selected row of the file. */
    final class Selected implements SplitRows {
        private final RowReader<RowData> rows;
        private @Nullable RowAssembler assembler;
        private long bytesOfEarlierGroups;

        Selected(ParquetFile file, ReadPlan plan, FileSplit split) {
            this.rows =
                    new RowReader<>(
                            file,
                            split,
                            plan.selector(),
                            scan -> start(new RowAssembler(file, plan, scan)));
        }

        @Override
        public @Nullable RowData read() throws IOException {
            return rows.read();
        }

        @Override
        public long position() {
            return rows.position();
        }

        @Override
        public long decodedBytes() {
            return bytesOfEarlierGroups + (assembler == null ? 0 : assembler.decodedBytes());
        }

        private RowAssembler start(RowAssembler next) {
            bytesOfEarlierGroups = decodedBytes();
            assembler = next;
            return next;
        }
    }

    /** A row for each partial aggregate. */
    final class Grouped implements SplitRows {
        private final ParquetFile file;
        private final FileSplit split;
        private final GroupedRows groups;
        private final long rowCount;
        private boolean started;

        Grouped(ParquetFile file, ReadPlan plan, FileSplit split) {
            this.file = file;
            this.split = split;
            this.rowCount = file.rowCount();
            this.groups = new GroupedRows(plan);
        }

        @Override
        public @Nullable RowData read() throws IOException {
            if (!started) {
                started = true;
                groups.start(file, split);
            }
            RowData row = null;
            while (row == null) {
                if (!groups.hasWork()) {
                    groups.flush();
                }
                if (!groups.hasWork()) {
                    return null;
                }
                row = groups.next();
            }
            return row;
        }

        /** A group stands for rows from all over the file. */
        @Override
        public long position() {
            return rowCount;
        }

        @Override
        public long decodedBytes() {
            return groups.decodedBytes();
        }
    }
}
