/** The {@code compact} command. Uses {@code console} and {@code embedded}. */
@NullMarked
package io.github.flinkvariant.cli.compact;

import org.jspecify.annotations.NullMarked;
