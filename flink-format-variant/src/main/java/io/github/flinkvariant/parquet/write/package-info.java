/**
 * Writes Flink rows as Parquet. Ordinary columns and the columns of shredded Variants go through
 * the same column writers. Uses {@code shredding}, Flink's row types and parquet-java's structures.
 */
@NullMarked
package io.github.flinkvariant.parquet.write;

import org.jspecify.annotations.NullMarked;
