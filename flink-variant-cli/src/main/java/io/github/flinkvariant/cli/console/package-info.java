/** What the user sees: results, progress, logs and errors. Uses {@code encoding}. */
@NullMarked
package io.github.flinkvariant.cli.console;

import org.jspecify.annotations.NullMarked;
