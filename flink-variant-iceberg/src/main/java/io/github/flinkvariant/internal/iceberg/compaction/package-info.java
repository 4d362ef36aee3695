/**
 * Compacts a table in place, in rounds: plan merges from a snapshot, rewrite them, and swap the
 * files in one commit. The table is the only state. Nothing here knows where the rewrites run.
 */
@NullMarked
package io.github.flinkvariant.internal.iceberg.compaction;

import org.jspecify.annotations.NullMarked;
