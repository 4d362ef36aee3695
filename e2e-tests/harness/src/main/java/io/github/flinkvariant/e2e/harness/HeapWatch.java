package io.github.flinkvariant.e2e.harness;

/** Samples the live heap of a peer while it works. This slows the work, so it is not timed. */
public interface HeapWatch {
    /** Collects all garbage now, and again after each pause. */
    void start(long pauseMillis);

    /** Returns the most bytes that outlived a collection, less those that outlived the first. */
    long stop() throws Exception;
}
