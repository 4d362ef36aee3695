package io.github.flinkvariant.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import org.apache.flink.table.data.GenericRowData;
import org.junit.jupiter.api.Test;

class PacedReaderTest {
    private final PacedReader reader =
            new PacedReader() {
                private int row;

                @Override
                protected RowBatch nextBatch() {
                    RowBatch batch = new RowBatch();
                    batch.add(GenericRowData.of(row), 0, ++row);
                    return batch;
                }

                @Override
                public void close() {}
            };

    @Test
    void holdsABatchBackWhileTheLastIsInTheQueue() throws Exception {
        RowBatch first = reader.readBatch();
        FutureTask<RowBatch> second = new FutureTask<>(reader::readBatch);
        Thread fetcher = new Thread(second);

        fetcher.start();
        while (fetcher.isAlive() && fetcher.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }

        assertThat(fetcher.isAlive()).isTrue();
        assertThat(first.next().getRecord().getInt(0)).isZero();
        assertThat(second.get().next().getRecord().getInt(0)).isOne();
    }

    @Test
    void goesOnIfNobodyTakesTheLastBatch() throws Exception {
        reader.readBatch();

        assertThat(reader.readBatch().next().getRecordSkipCount()).isEqualTo(2);
    }
}
