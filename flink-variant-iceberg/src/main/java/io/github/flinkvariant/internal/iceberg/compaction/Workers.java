package io.github.flinkvariant.internal.iceberg.compaction;

import java.io.IOException;
import java.util.List;

/** Where a round's merges run. */
public interface Workers {
    /** Runs the tasks, and waits for a result of each. They may come in any order. */
    List<MergeResult> run(List<MergeTask> tasks) throws IOException, InterruptedException;
}
