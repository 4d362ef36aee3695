package io.github.flinkvariant.e2e.harness;

/** A library that has no SQL of its own, driven by a plain loop. */
public interface Ingest {
    /** Stores a file of JSON lines somewhere under the directory, with zstd at level 3. */
    void ingest(String jsonFile, String directory) throws Exception;
}
