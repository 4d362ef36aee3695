package io.github.flinkvariant.e2e.harness;

/** The just-in-time compiler of a peer's JVM. Every peer has this service. */
public interface Jit {
    /** The time that it has spent compiling so far. */
    long millis();
}
