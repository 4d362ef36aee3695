/**
 * The benchmark's results: saved between runs, and shown as tables and a chart. It uses only
 * Jackson.
 */
@NullMarked
package io.github.flinkvariant.e2e.report;

import org.jspecify.annotations.NullMarked;
