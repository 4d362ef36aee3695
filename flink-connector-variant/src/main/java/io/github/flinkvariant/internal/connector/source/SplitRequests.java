package io.github.flinkvariant.internal.connector.source;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.file.src.FileSourceSplit;

/** Asks for a subtask's splits: one at a time, as the size of each decides on the next. */
final class SplitRequests {
    private final SourceReaderContext context;
    private final ReadAhead readAhead;

    /** The unfinished splits by their ids, in the order in which they are read. */
    private final Map<String, FileSourceSplit> held = new LinkedHashMap<>();

    private boolean started;
    private boolean asked;

    SplitRequests(SourceReaderContext context, ReadAhead readAhead) {
        this.context = context;
        this.readAhead = readAhead;
    }

    /** The splits of a checkpoint have come by now. */
    void start() {
        started = true;
        askIfRoom();
    }

    void received(List<FileSourceSplit> splits) {
        splits.forEach(split -> held.put(split.splitId(), split));
        asked = false;
        askIfRoom();
    }

    void finished(Set<String> ids) {
        held.keySet().removeAll(ids);
        askIfRoom();
    }

    Comparator<FileSourceSplit> readingOrder() {
        List<String> order = List.copyOf(held.keySet());
        return Comparator.comparingInt(split -> order.indexOf(split.splitId()));
    }

    private void askIfRoom() {
        if (started && !asked && readAhead.hasRoom(held.values())) {
            asked = true;
            context.sendSplitRequest();
        }
    }
}
