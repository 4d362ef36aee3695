package io.github.flinkvariant.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkvariant.internal.encoding.ByteBuilder;
import io.github.flinkvariant.parquet.Codec;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.parquet.io.ParquetDecodingException;
import org.junit.jupiter.api.Test;

class HadoopLz4Test {
    private static final byte[] TEXT =
            "a page of text, ".repeat(50).getBytes(StandardCharsets.UTF_8);

    @Test
    void aPageMayHaveSeveralBlocksAndABlockSeveralChunks() {
        assertThat(decompress(blocks(), TEXT.length)).isEqualTo(TEXT);
    }

    @Test
    void aPageOfOldParquetCppHasNoBlocks() {
        assertThat(decompress(raw(0, TEXT.length), TEXT.length)).isEqualTo(TEXT);
    }

    @Test
    void aPageThatIsCutOrOfAnotherSizeIsRefused() {
        byte[] page = blocks();
        for (int length = 0; length < page.length; length++) {
            byte[] cut = Arrays.copyOf(page, length);
            assertThatThrownBy(() -> decompress(cut, TEXT.length))
                    .isInstanceOf(ParquetDecodingException.class);
        }
        for (int size : new int[] {TEXT.length - 1, TEXT.length + 1, Integer.MAX_VALUE - 100}) {
            assertThatThrownBy(() -> decompress(page, size))
                    .isInstanceOf(ParquetDecodingException.class);
        }
    }

    private static byte[] blocks() {
        ByteBuffer page = ByteBuffer.allocate(TEXT.length).putInt(500);
        page.putInt(raw(0, 300).length).put(raw(0, 300));
        page.putInt(raw(300, 200).length).put(raw(300, 200));
        page.putInt(300).putInt(raw(500, 300).length).put(raw(500, 300));
        return Arrays.copyOf(page.array(), page.position());
    }

    private static byte[] raw(int offset, int length) {
        ByteBuilder out = new ByteBuilder();
        Codec.LZ4_RAW.compress(TEXT, offset, length, 0, out);
        return out.toByteArray();
    }

    private static byte[] decompress(byte[] page, int size) {
        ByteBuilder out = new ByteBuilder();
        new HadoopLz4().decompress(page, 0, page.length, size, out);
        return out.toByteArray();
    }
}
