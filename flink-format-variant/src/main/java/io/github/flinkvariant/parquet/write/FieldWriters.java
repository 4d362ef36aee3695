package io.github.flinkvariant.parquet.write;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REPEATED;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import io.github.flinkvariant.encoding.Excerpts;
import io.github.flinkvariant.path.VariantPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The tree of writers for one file, and its leaves in file order. */
final class FieldWriters {
    private final WriterSettings settings;
    private final PageEncoder encoder;
    private final List<ColumnGroup> columns = new ArrayList<>();
    private final List<VariantWriter> variants = new ArrayList<>();
    private final GroupWriter root;

    FieldWriters(RowType rowType, WriterSettings settings, PageEncoder encoder) {
        this.settings = settings;
        this.encoder = encoder;
        this.root = group(rowType, Position.ROOT, "");
    }

    GroupWriter root() {
        return root;
    }

    List<ColumnGroup> columns() {
        return columns;
    }

    List<VariantWriter> variants() {
        return variants;
    }

    private FieldWriter field(LogicalType type, Position parent, String field, String name) {
        Position at = parent.child(field, type.isNullable() ? OPTIONAL : REQUIRED);
        List<LogicalType> children = type.getChildren();
        Set<VariantPath> bloomFilters = settings.bloomFilters().getOrDefault(name, Set.of());
        return switch (type.getTypeRoot()) {
            case ROW, STRUCTURED_TYPE -> group(type, at, name);
            case ARRAY -> list(children.get(0), at, name);
            case MAP -> map(children.get(0), children.get(1), at, name);
            case MULTISET -> map(children.get(0), new IntType(false), at, name);
            case VARIANT -> {
                var rules = Objects.requireNonNull(settings.rules().get(name));
                var writer = new VariantWriter(at, rules, bloomFilters, settings, encoder);
                variants.add(writer);
                columns.add(writer);
                yield writer;
            }
            default -> {
                PrimitiveMapping mapping = PrimitiveMapping.of(type, at);
                var writer = new PrimitiveWriter(at, mapping, !bloomFilters.isEmpty(), encoder);
                columns.add(writer);
                yield writer;
            }
        };
    }

    private GroupWriter group(LogicalType type, Position at, String name) {
        List<String> names = LogicalTypeChecks.getFieldNames(type);
        List<LogicalType> types = LogicalTypeChecks.getFieldTypes(type);
        if (names.isEmpty()) {
            throw new ValidationException(
                    name.isEmpty()
                            ? "A Parquet table needs a column that is not a partition key"
                            : "Parquet cannot hold the empty ROW " + Excerpts.quote(name));
        }
        List<FieldWriter> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            fields.add(
                    field(types.get(i), at, names.get(i), ColumnNames.child(name, names.get(i))));
        }
        return new GroupWriter(at, types, fields);
    }

    private FieldWriter list(LogicalType element, Position at, String name) {
        Position list = at.child("list", REPEATED);
        return new RepeatedWriter(
                at, list, List.of(element), List.of(field(element, list, "element", name)));
    }

    private FieldWriter map(LogicalType key, LogicalType value, Position at, String name) {
        Position entry = at.child("key_value", REPEATED);
        List<FieldWriter> fields =
                List.of(
                        field(key.copy(false), entry, "key", name),
                        field(value, entry, "value", name));
        return new RepeatedWriter(at, entry, List.of(key, value), fields);
    }
}
