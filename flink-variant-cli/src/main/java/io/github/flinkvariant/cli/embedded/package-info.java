/** Runs a job on a Flink within this process, and follows it. Uses {@code console}. */
@NullMarked
package io.github.flinkvariant.cli.embedded;

import org.jspecify.annotations.NullMarked;
