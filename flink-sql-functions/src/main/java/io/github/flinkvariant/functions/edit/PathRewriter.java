package io.github.flinkvariant.functions.edit;

import static java.util.Objects.requireNonNull;

import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.Excerpts;
import io.github.flinkvariant.encoding.Utf8;
import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.encoding.VariantLimits;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies a value with one {@link Edit} at a path, in one pass. An instance reuses its buffers, and
 * is not thread-safe.
 */
public final class PathRewriter {
    /** In an array large enough to matter, a null takes its header and a three-byte offset. */
    private static final long BYTES_PER_PADDING = 4;

    private final VariantBuilder builder = new VariantBuilder();

    /**
     * @param path a path without wildcards, which only {@link Edit#APPEND} may leave empty
     * @param value appends the new value
     * @throws EditException if a step meets the wrong kind of value, or an inserted field exists
     */
    public EncodedVariant rewrite(
            VariantValue root, VariantPath path, Edit edit, Consumer<VariantBuilder> value) {
        builder.reset();
        new Pass(path, edit, value).write(root, 0);
        return builder.build();
    }

    /** Deletes one path after the other, so an index counts the elements that are left. */
    public EncodedVariant delete(VariantValue root, List<VariantPath> paths) {
        EncodedVariant result = null;
        for (VariantPath path : paths) {
            result = rewrite(result == null ? root : result.root(), path, Edit.DELETE, none -> {});
        }
        return result == null ? builder.canonicalize(root) : result;
    }

    /** One edit on its way down its path. Everything beside the path is copied. */
    private final class Pass {
        private final VariantPath path;
        private final List<PathStep> steps;
        private final Edit edit;
        private final Consumer<VariantBuilder> newValue;

        Pass(VariantPath path, Edit edit, Consumer<VariantBuilder> newValue) {
            this.path = path;
            this.steps = path.steps();
            this.edit = edit;
            this.newValue = newValue;
        }

        /** Writes what becomes of the value after {@code depth} steps, null if there was none. */
        void write(@Nullable VariantValue value, int depth) {
            VariantType needed = typeNeededAt(depth);
            if (needed == null) {
                newValue.accept(builder);
            } else if (value != null && value.type() != needed) {
                mismatch(value, needed, depth);
            } else if (depth == steps.size()) {
                writeAppended(requireNonNull(value).asArray());
            } else if (steps.get(depth) instanceof PathStep.Key key) {
                writeObject(value == null ? null : value.asObject(), key.name(), depth + 1);
            } else {
                int index = ((PathStep.Index) steps.get(depth)).index();
                writeArray(value == null ? null : value.asArray(), index, depth + 1);
            }
        }

        private @Nullable VariantType typeNeededAt(int depth) {
            if (depth == steps.size()) {
                return edit == Edit.APPEND ? VariantType.ARRAY : null;
            }
            return steps.get(depth) instanceof PathStep.Key
                    ? VariantType.OBJECT
                    : VariantType.ARRAY;
        }

        private void writeObject(@Nullable VariantObject object, String name, int depth) {
            byte[] key = Utf8.encode(name);
            int target = object == null ? -1 : object.indexOf(key);
            VariantValue child = null;
            builder.beginObject();
            for (int i = 0; object != null && i < object.size(); i++) {
                if (i == target) {
                    child = object.value(i);
                } else {
                    builder.key(object, i);
                    builder.append(object.value(i));
                }
            }
            if (child != null && endsIn(Edit.INSERT, depth)) {
                throw new EditException(path, "the field already exists");
            }
            if (child == null ? edit.createsMissing() : !endsIn(Edit.DELETE, depth)) {
                builder.key(key, 0, key.length);
                write(child, depth);
            }
            builder.end();
        }

        private void writeArray(@Nullable VariantArray array, int index, int depth) {
            int size = array == null ? 0 : array.size();
            builder.beginArray();
            for (int i = 0; array != null && i < size; i++) {
                VariantValue element = array.get(i);
                if (i == index && !endsIn(Edit.DELETE, depth)) {
                    write(element, depth);
                }
                if (i != index || endsIn(Edit.INSERT, depth)) {
                    builder.append(element);
                }
            }
            if (index >= size && edit.createsMissing()) {
                pad(index - size);
                write(null, depth);
            }
            builder.end();
        }

        private void writeAppended(VariantArray array) {
            builder.beginArray();
            for (int i = 0; i < array.size(); i++) {
                builder.append(array.get(i));
            }
            newValue.accept(builder);
            builder.end();
        }

        private void pad(int nulls) {
            if (nulls * BYTES_PER_PADDING > VariantLimits.MAX_BYTES) {
                throw new VariantException(
                        VariantException.Reason.TOO_LARGE,
                        "Padding an array up to %s would exceed a Variant's limit of 16 MiB"
                                .formatted(Excerpts.quote(path.toString())));
            }
            for (int i = 0; i < nulls; i++) {
                builder.appendNull();
            }
        }

        private void mismatch(VariantValue value, VariantType needed, int depth) {
            if (edit != Edit.DELETE) {
                String place = Excerpts.quote(VariantPath.of(steps.subList(0, depth)).toString());
                throw new EditException(
                        path, place + " is not an " + needed.name().toLowerCase(Locale.ROOT));
            }
            builder.append(value);
        }

        private boolean endsIn(Edit kind, int depth) {
            return edit == kind && depth == steps.size();
        }
    }
}
