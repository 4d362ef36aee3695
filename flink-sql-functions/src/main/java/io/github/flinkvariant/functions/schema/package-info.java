/** Describes Variant values as Flink type strings. Uses only {@code encoding}. */
@NullMarked
package io.github.flinkvariant.functions.schema;

import org.jspecify.annotations.NullMarked;
