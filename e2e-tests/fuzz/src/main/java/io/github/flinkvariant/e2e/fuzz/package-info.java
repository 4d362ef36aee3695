/**
 * Jazzer's targets. Each input must give a value or one of the parser's own errors; whatever else a
 * target throws is a finding. Uses the format module.
 */
@NullMarked
package io.github.flinkvariant.e2e.fuzz;

import org.jspecify.annotations.NullMarked;
