package io.github.flinkvariant.e2e.interop;

import io.github.flinkvariant.encoding.EncodedVariant;
import java.nio.ByteBuffer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.variant.ImmutableMetadata;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantConverters;

/** Rebuilds the values of a file's one VARIANT column with parquet-java's converters. */
final class VariantMaterializer extends RecordMaterializer<EncodedVariant> {
    private final GroupConverter column;
    private VariantBuilder builder;

    VariantMaterializer(MessageType schema) {
        column =
                VariantConverters.newVariantConverter(
                        schema.getType(0).asGroupType(),
                        metadata -> builder = new VariantBuilder(new LenientMetadata(metadata)),
                        step -> step.accept(builder));
    }

    @Override
    public EncodedVariant getCurrentRecord() {
        if (builder == null) {
            return null;
        }
        Variant variant = builder.build();
        return new EncodedVariant(
                bytes(variant.getMetadataBuffer()), bytes(variant.getValueBuffer()));
    }

    @Override
    public GroupConverter getRootConverter() {
        return new GroupConverter() {
            @Override
            public Converter getConverter(int field) {
                return column;
            }

            @Override
            public void start() {
                builder = null;
            }

            @Override
            public void end() {}
        };
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    /**
     * parquet-java 1.18 looks up each shredded field's key before it sees that the row lacks the
     * field, which fails on any writer's sparse rows. It then drops the id, so any id will do. If a
     * field that is present had no key, the value would come out wrong and fail its comparison.
     */
    private static final class LenientMetadata extends ImmutableMetadata {
        LenientMetadata(ByteBuffer metadata) {
            super(metadata);
        }

        @Override
        public int getOrInsert(String key) {
            try {
                return super.getOrInsert(key);
            } catch (IllegalArgumentException missing) {
                return 0;
            }
        }
    }
}
