/** The {@code flink-variant} command line. Each command has a package below this one. */
@NullMarked
package io.github.flinkvariant.cli;

import org.jspecify.annotations.NullMarked;
