/**
 * {@code DELETE} and {@code UPDATE}. The scan tells where each matching row lies, the subtasks
 * gather those places and write the new rows, and one committer turns the places into deletes.
 */
@NullMarked
package io.github.flinkvariant.internal.iceberg.modify;

import org.jspecify.annotations.NullMarked;
