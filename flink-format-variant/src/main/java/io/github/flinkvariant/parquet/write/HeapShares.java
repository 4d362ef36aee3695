package io.github.flinkvariant.parquet.write;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/** The default memory budget of a writing thread, which shrinks when many share one heap. */
final class HeapShares {
    static final HeapShares PROCESS = new HeapShares(Runtime.getRuntime().maxMemory());

    private static final long MAX_SHARE = 256 << 20;
    private static final int HEAP_PARTS_FOR_ONE = 8;
    private static final int HEAP_PARTS_FOR_ALL = 4;

    private final long heapBytes;

    /** Weak, because Flink does not tell a writer that its task has failed. */
    private final Set<Object> members = Collections.newSetFromMap(new WeakHashMap<>());

    private volatile long share;

    HeapShares(long heapBytes) {
        this.heapBytes = heapBytes;
        divide();
    }

    long share() {
        return share;
    }

    synchronized void join(Object member) {
        members.add(member);
        divide();
    }

    synchronized void leave(Object member) {
        members.remove(member);
        divide();
    }

    private void divide() {
        int parts = Math.max(HEAP_PARTS_FOR_ONE, HEAP_PARTS_FOR_ALL * members.size());
        share = Math.min(MAX_SHARE, heapBytes / parts);
    }
}
