package io.github.flinkvariant.e2e.harness;

import java.util.Map;

/** The counters that Flink jobs have registered with a peer's metric reporter. */
public interface Counters {
    /** The latest value of each, by its full identifier. */
    Map<String, Long> values();
}
