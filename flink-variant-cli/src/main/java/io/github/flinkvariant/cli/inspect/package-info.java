/** The {@code inspect} command. Uses {@code console}, {@code embedded} and {@code sql}. */
@NullMarked
package io.github.flinkvariant.cli.inspect;

import org.jspecify.annotations.NullMarked;
