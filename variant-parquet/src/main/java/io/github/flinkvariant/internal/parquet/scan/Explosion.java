package io.github.flinkvariant.internal.parquet.scan;

/**
 * Makes a scan give a row for each child of an array or object, as VARIANT_EXPLODE does.
 *
 * @param name the column by which inputs refer to the child. It is a ROW of {@code pos}, {@link
 *     #KEY} and the Variant {@code value}.
 * @param container the path of the array or object
 */
public record Explosion(String name, ScanInput container) {
    static final String KEY = "key";

    boolean isOfChild(ScanInput input) {
        return input.operand().column().equals(name);
    }
}
