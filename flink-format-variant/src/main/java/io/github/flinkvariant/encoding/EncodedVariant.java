package io.github.flinkvariant.encoding;

import java.util.Arrays;
import java.util.HexFormat;

/**
 * The two byte arrays of one Variant. They are shared, and never changed. Equality compares bytes,
 * which for canonical Variants is the same as comparing values.
 */
public record EncodedVariant(byte[] metadata, byte[] value) {
    /** A view of the whole value. */
    public VariantValue root() {
        return VariantValue.of(VariantMetadata.of(metadata), value, 0, value.length);
    }

    /** Throws a {@link VariantException} unless all of it is well-formed, in linear time. */
    public void validate() {
        VariantValue root = root();
        root.metadata().validate();
        validate(root);
    }

    private static void validate(VariantValue value) {
        switch (value.type()) {
            case OBJECT -> {
                VariantObject object = value.asObject();
                object.checkKeyOrder();
                for (int i = 0; i < object.size(); i++) {
                    validate(object.value(i));
                }
            }
            case ARRAY -> {
                VariantArray array = value.asArray();
                for (int i = 0; i < array.size(); i++) {
                    validate(array.get(i));
                }
            }
            case STRING -> Utf8.check(value.bytes(), value.payloadOffset(), value.payloadLength());
            case DECIMAL4, DECIMAL8, DECIMAL16 -> value.decimalValue();
            case TIME -> value.longValue();
            default -> {} // The view has checked that the bytes are there, and any are valid.
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof EncodedVariant that
                && Arrays.equals(value, that.value)
                && Arrays.equals(metadata, that.metadata);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(metadata) + Arrays.hashCode(value);
    }

    @Override
    public String toString() {
        HexFormat hex = HexFormat.of();
        return "metadata=" + hex.formatHex(metadata) + " value=" + hex.formatHex(value);
    }
}
