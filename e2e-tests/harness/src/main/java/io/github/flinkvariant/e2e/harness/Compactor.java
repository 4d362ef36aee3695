package io.github.flinkvariant.e2e.harness;

/** The compaction job, on the peer's cluster. */
public interface Compactor {
    /** Merges one directory's files into another, once and with default options. */
    void compact(String from, String to) throws Exception;
}
