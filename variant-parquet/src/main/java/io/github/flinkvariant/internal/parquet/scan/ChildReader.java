package io.github.flinkvariant.internal.parquet.scan;

import io.github.flinkvariant.internal.shredding.rebuild.ColumnChildren;
import java.util.List;

/** Reads one input of an {@link Explosion} from each child. */
record ChildReader(ScanInput input, ColumnChildren children, Vector vector) {
    /** Sets an entry from the current child, and returns the bytes that this keeps. */
    int read(int index) {
        VectorType type = input.type();
        List<String> field = input.operand().fields();
        if (input.operand().path() != null) {
            if (!UntypedValues.set(children.search(), children.first(), type, vector, index)) {
                vector.setNull(index);
            }
        } else if (field.contains(Explosion.KEY)) {
            setKey(index);
        } else {
            vector.set(index, children.position());
        }
        return type.form() == Vector.Form.BINARY ? vector.length(index) : 0;
    }

    private void setKey(int index) {
        byte[] key = children.key();
        if (key == null) {
            vector.setNull(index);
        } else {
            vector.set(index, key, 0, key.length);
        }
    }
}
