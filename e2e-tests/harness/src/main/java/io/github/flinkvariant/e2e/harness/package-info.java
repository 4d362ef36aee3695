/**
 * Runs engines that cannot share a class path in processes of their own, and calls them through
 * plain interfaces. It is on every peer's class path, so it uses only the JDK.
 */
@NullMarked
package io.github.flinkvariant.e2e.harness;

import org.jspecify.annotations.NullMarked;
