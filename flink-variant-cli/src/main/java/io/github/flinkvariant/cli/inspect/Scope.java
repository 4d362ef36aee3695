package io.github.flinkvariant.cli.inspect;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that trim a report to some of its paths. */
final class Scope {
    @Option(
            names = "--path",
            paramLabel = "PATH",
            order = 20,
            converter = PlainPath.class,
            description = "Show only this path, such as $.user, and what lies below it.")
    VariantPath under = VariantPath.ROOT;

    @Option(
            names = "--depth",
            paramLabel = "LEVELS",
            order = 21,
            description = "Show only this many levels, counted from --path.")
    int depth = Integer.MAX_VALUE;

    void check() {
        if (depth < 0) {
            throw new CommandException("--depth cannot be negative.");
        }
    }

    /** Whether a path leads to {@code --path}, or lies within {@code --depth} below it. */
    boolean shows(VariantPath path) {
        int shared = Math.min(path.steps().size(), under.steps().size());
        return path.steps().size() - shared <= depth
                && path.steps().subList(0, shared).equals(under.steps().subList(0, shared));
    }

    /** The path that a report must have, as a misspelt one would otherwise give an empty one. */
    VariantPath under() {
        return under;
    }

    /** Reports do not tell an array's elements apart, so an index stands for all of them. */
    static final class PlainPath implements CommandLine.ITypeConverter<VariantPath> {
        @Override
        public VariantPath convert(String text) {
            try {
                return VariantPath.of(
                        VariantPath.parse(text).steps().stream().map(PlainPath::plain).toList());
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        }

        private static PathStep plain(PathStep step) {
            if (step instanceof PathStep.Selection) {
                throw new IllegalArgumentException(
                        "It takes only keys and [*], and not " + step + ".");
            }
            return step instanceof PathStep.Key ? step : PathNode.ELEMENTS;
        }
    }
}
