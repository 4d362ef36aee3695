package io.github.flinkvariant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.RowType;
import org.junit.jupiter.api.Test;

class FormatBuilderTest {
    @Test
    void readersAndWritersOfBothFormatsRefuseAMisspeltOption() {
        VariantJson json = VariantJson.forVariant().options(Map.of("record-path", "$[*]"));
        assertThatThrownBy(json::bulkFormat).hasMessageContaining("variant-json.records-path");
        assertThatThrownBy(json::encoder).hasMessageContaining("variant-json.records-path");

        VariantParquet parquet = VariantParquet.forVariant().options(Map.of("compresion", "none"));
        assertThatThrownBy(parquet::bulkFormat).hasMessageContaining("parquet.compression");
        assertThatThrownBy(parquet::writerFactory).hasMessageContaining("parquet.compression");
    }

    @Test
    void jsonIsWrittenInTheBuildersZone() {
        VariantJson json =
                VariantJson.forRowType(RowType.of(new LocalZonedTimestampType(3)))
                        .timeZone(ZoneId.of("+02:00"));

        byte[] message =
                json.serializationSchema()
                        .serialize(GenericRowData.of(TimestampData.fromEpochMillis(0)));

        assertThat(message).asString(UTF_8).isEqualTo("{\"f0\":\"1970-01-01 02:00:00+02:00\"}");
    }
}
