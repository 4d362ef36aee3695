/** The {@code ingest} command. Uses {@code console}, {@code embedded} and {@code sql}. */
@NullMarked
package io.github.flinkvariant.cli.ingest;

import org.jspecify.annotations.NullMarked;
