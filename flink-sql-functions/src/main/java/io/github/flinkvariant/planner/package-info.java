/**
 * The planner step that finds the paths a query reads and the filters it applies, and hands them to
 * {@code variant-parquet} scans as options. It changes no row type and no expression.
 *
 * <p>This is the only package that uses the planner's internals. Start at {@link
 * io.github.flinkvariant.planner.PushdownInstaller}. All classes but that one and its class loader
 * are loaded where they can see the planner, which Flink hides from user code.
 */
@NullMarked
package io.github.flinkvariant.planner;

import org.jspecify.annotations.NullMarked;
