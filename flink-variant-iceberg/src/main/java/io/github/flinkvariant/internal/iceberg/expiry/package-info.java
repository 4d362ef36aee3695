/** Removes a table's old snapshots, and the files that no snapshot holds. */
@NullMarked
package io.github.flinkvariant.internal.iceberg.expiry;

import org.jspecify.annotations.NullMarked;
