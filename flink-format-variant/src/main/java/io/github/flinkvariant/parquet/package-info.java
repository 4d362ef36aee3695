/**
 * What writing and reading Parquet files share. The packages beneath use {@code shredding},
 * parquet-java without Hadoop, and Flink's row and file system types.
 */
@NullMarked
package io.github.flinkvariant.parquet;

import org.jspecify.annotations.NullMarked;
