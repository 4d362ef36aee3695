/**
 * The benchmark's command, its suites and its timing. It uses the other packages of this module.
 */
@NullMarked
package io.github.flinkvariant.e2e.benchmark;

import org.jspecify.annotations.NullMarked;
