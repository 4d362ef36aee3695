package io.github.flinkvariant.parquet.write;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * The names by which options refer to columns. A field of a ROW is {@code row.field}. What lies in
 * an ARRAY or MAP has the name of that collection.
 */
public final class ColumnNames {
    private ColumnNames() {}

    /** The names of the columns without children whose type passes the test. */
    public static Set<String> leaves(RowType rowType, Predicate<LogicalTypeRoot> test) {
        Set<String> names = new LinkedHashSet<>();
        collect(rowType, "", test, names);
        return names;
    }

    static String child(String parent, String field) {
        return parent.isEmpty() ? field : parent + "." + field;
    }

    private static void collect(
            LogicalType type, String name, Predicate<LogicalTypeRoot> test, Set<String> names) {
        List<LogicalType> children = type.getChildren();
        if (children.isEmpty() && test.test(type.getTypeRoot())) {
            names.add(name);
        }
        boolean row = LogicalTypeChecks.isCompositeType(type);
        for (int i = 0; i < children.size(); i++) {
            String childName =
                    row ? child(name, LogicalTypeChecks.getFieldNames(type).get(i)) : name;
            collect(children.get(i), childName, test, names);
        }
    }
}
