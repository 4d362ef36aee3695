package io.github.flinkvariant.parquet.write;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A node of the file's schema: its path, and the levels at which it is present. */
record Position(
        List<String> path, Repetition repetition, int repetitionLevel, int definitionLevel) {
    static final Position ROOT = new Position(List.of(), Repetition.REQUIRED, 0, 0);

    Position child(String name, Repetition childRepetition) {
        List<String> childPath = new ArrayList<>(path.size() + 1);
        childPath.addAll(path);
        childPath.add(name);
        return new Position(
                childPath,
                childRepetition,
                repetitionLevel + (childRepetition == Repetition.REPEATED ? 1 : 0),
                definitionLevel + (childRepetition == Repetition.REQUIRED ? 0 : 1));
    }

    String name() {
        return path.get(path.size() - 1);
    }

    /** The group at this position. */
    GroupType group(@Nullable LogicalTypeAnnotation annotation, List<Type> fields) {
        return Types.buildGroup(repetition)
                .as(annotation)
                .addFields(fields.toArray(Type[]::new))
                .named(name());
    }

    @Override
    public String toString() {
        return String.join(".", path);
    }
}
