/** The procedures of a catalog's {@code sys} database. */
@NullMarked
package io.github.flinkvariant.internal.iceberg.procedure;

import org.jspecify.annotations.NullMarked;
