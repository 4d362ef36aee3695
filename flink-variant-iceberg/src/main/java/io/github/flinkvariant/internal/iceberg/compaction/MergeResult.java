package io.github.flinkvariant.internal.iceberg.compaction;

import java.io.Serializable;
import org.apache.iceberg.DataFile;
import org.jspecify.annotations.Nullable;

/** What became of a {@link MergeTask}. */
public sealed interface MergeResult extends Serializable {
    /** The task's. */
    int index();

    /** The output is yet to be committed. There is none if all rows were deleted. */
    record Written(int index, @Nullable DataFile output) implements MergeResult {}

    /** One input cannot be read. The others can be merged without it. */
    record BadInput(int index, String location, String reason) implements MergeResult {}

    /** The output could not be written. */
    record Failed(int index, String reason) implements MergeResult {}
}
