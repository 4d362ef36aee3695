/** How Iceberg reaches files and tables: through Flink's file systems, and through loaders. */
@NullMarked
package io.github.flinkvariant.internal.iceberg.io;

import org.jspecify.annotations.NullMarked;
