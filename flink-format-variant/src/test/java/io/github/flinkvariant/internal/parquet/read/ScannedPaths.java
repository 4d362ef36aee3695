package io.github.flinkvariant.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.cast.FlinkVariants;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.cast.PathCast;
import io.github.flinkvariant.internal.cast.VariantCastException;
import io.github.flinkvariant.internal.filter.Operand;
import io.github.flinkvariant.internal.parquet.scan.ScanOutput;
import io.github.flinkvariant.internal.table.filter.SqlOperandType;
import io.github.flinkvariant.internal.table.parquet.read.ComputedColumn;
import io.github.flinkvariant.internal.table.parquet.read.ReadPlan;
import io.github.flinkvariant.json.VariantToJson;
import io.github.flinkvariant.path.VariantPath;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;

/** A path as a column that the scan computes, and as a function gives it on whole values. */
record ScannedPaths(Path file, String column, ZoneId zone) {
    static final LogicalType STRING = new VarCharType(VarCharType.MAX_LENGTH);

    ScannedPaths(Path file) {
        this(file, "v", ZoneId.of("Europe/Berlin"));
    }

    /** For each selected row, the value and the error in converting it. */
    List<String> scanned(VariantPath path, LogicalType type, CastMode mode, RowSelector rows)
            throws IOException {
        ComputedColumn value =
                ComputedColumn.value(new Operand(column, path, new SqlOperandType(type)), mode);
        RowType rowType =
                RowType.of(
                        new LogicalType[] {
                            type.is(LogicalTypeRoot.VARIANT) ? new BooleanType() : type, STRING
                        },
                        new String[] {"value", "failure"});
        ReadPlan plan =
                new ReadPlan(
                        rowType,
                        Map.of(),
                        rows,
                        Map.of("value", value, "failure", value.as(ScanOutput.Kind.FAILURE)),
                        zone);
        return TestFiles.read(file, plan).stream()
                .map(
                        row ->
                                Objects.toString(
                                                RowData.createFieldGetter(rowType.getTypeAt(0), 0)
                                                        .getFieldOrNull(row))
                                        + " "
                                        + (row.isNullAt(1) ? null : row.getString(1)))
                .toList();
    }

    /** The selected rows' values, with null for SQL NULL. */
    List<VariantValue> whole(RowSelector rows) throws IOException {
        ReadPlan plan = new ReadPlan(TestFiles.type(column + " VARIANT"), Map.of(), rows);
        return TestFiles.read(file, plan).stream()
                .map(row -> row.isNullAt(0) ? null : FlinkVariants.unwrap(row.getVariant(0)).root())
                .toList();
    }

    /** A function's results, spelled as {@link #scanned} spells them. */
    static List<String> applied(
            List<VariantValue> values, Function<VariantValue, Object> function) {
        List<String> results = new ArrayList<>();
        for (VariantValue value : values) {
            try {
                results.add((value == null ? null : function.apply(value)) + " null");
            } catch (VariantCastException e) {
                results.add("null " + e.getMessage());
            }
        }
        return results;
    }

    /** Checks that the scan prints a path as the function prints it. */
    void assertSameJson(VariantPath path, RowSelector rows) throws IOException {
        List<VariantValue> values = whole(rows);
        VariantToJson json = new VariantToJson(zone);
        assertThat(scanned(path, STRING, CastMode.JSON, rows))
                .as("JSON of %s", path)
                .isEqualTo(
                        applied(
                                values,
                                value ->
                                        path.find(value) == null
                                                ? null
                                                : json.toString(path.find(value))));
        PathCast cast = new PathCast(STRING, CastMode.SQL, zone);
        assertThat(scanned(path, STRING, CastMode.SQL, rows))
                .as("text of %s", path)
                .isEqualTo(applied(values, value -> cast.apply(path, value)));
    }
}
