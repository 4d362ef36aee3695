package io.github.flinkvariant.internal.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.internal.iceberg.write.ParquetFileWriters;
import io.github.flinkvariant.internal.iceberg.write.WriteSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.DataWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineageTest {
    @TempDir Path warehouse;

    @Test
    void aRowInheritsTheLineageThatItsFileDoesNotStore() throws IOException {
        Table table = new Lake(warehouse).run("CREATE TABLE t (id INT)").table("t");
        table.newAppend()
                .appendFile(Lake.write(table, GenericRowData.of(0), GenericRowData.of(1)))
                .commit();
        DataWriter<RowData> file =
                new ParquetFileWriters(WriteSettings.of(table, Map.of()).withRowLineage())
                        .newDataWriter(Lake.newFile(table), table.spec(), null);
        try (file) {
            file.write(GenericRowData.of(2, 70L, 1L));
            file.write(GenericRowData.of(3, null, null));
        }
        table.newAppend().appendFile(file.toDataFile()).commit();

        assertThat(Lake.lineage(table, 0)).containsExactly("0 0 1", "1 1 1", "2 70 1", "3 3 2");
    }
}
