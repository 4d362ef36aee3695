/**
 * The DataStream API: {@code VariantJson} and {@code VariantParquet}. Classes in the packages
 * beneath are internal, except for the options classes.
 */
@NullMarked
package io.github.flinkvariant;

import org.jspecify.annotations.NullMarked;
