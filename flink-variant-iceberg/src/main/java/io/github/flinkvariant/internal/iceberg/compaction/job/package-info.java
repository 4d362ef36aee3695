/**
 * Runs a table's compaction on Flink: one operator plans and commits, and parallel ones rewrite.
 * Both work on threads of their own and hold no state, so they never delay a checkpoint, and can be
 * added to a job or taken from it between savepoints.
 */
@NullMarked
package io.github.flinkvariant.internal.iceberg.compaction.job;

import org.jspecify.annotations.NullMarked;
