package io.github.flinkvariant.internal.compaction.rewrite;

import io.github.flinkvariant.internal.compaction.rewrite.InputRows.RowEnd;
import io.github.flinkvariant.internal.parquet.io.InputFile;
import io.github.flinkvariant.internal.table.parquet.write.EntrySink;
import java.io.IOException;
import java.util.function.LongConsumer;

/** The rows of plain files whose schemas agree, with ordinary columns as they are stored. */
public final class GroupRows extends InputRows {
    private final Inputs inputs;
    private final Inputs.Group group;
    private final LongConsumer progress;

    /** {@code progress} is told the size of each input once its rows have been read. */
    public GroupRows(Inputs inputs, Inputs.Group group, LongConsumer progress) {
        this.inputs = inputs;
        this.group = group;
        this.progress = progress;
    }

    @Override
    FileSchema schema() {
        return group.schema();
    }

    @Override
    long count() {
        return group.files().stream().mapToLong(inputs::rowCount).sum();
    }

    @Override
    String firstLocation() {
        return group.files().get(0).location();
    }

    @Override
    void sample(SamplePlaces places, EntrySink sink) throws IOException, Unreadable {
        inputs.sample(group, places, sink);
    }

    @Override
    void read(SortOrder order, EntrySink sink, RowEnd rowEnd) throws IOException, Unreadable {
        for (InputFile input : group.files()) {
            inputs.read(input, group.schema(), order, sink, rowEnd);
            progress.accept(input.length());
        }
    }
}
