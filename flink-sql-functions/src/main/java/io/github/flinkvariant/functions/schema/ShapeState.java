package io.github.flinkvariant.functions.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkvariant.encoding.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A {@link Shape} as the bounded bytes that an aggregate keeps in checkpoints. */
public final class ShapeState {
    private static final int MAX_BYTES = 256 * 1024;
    private static final int MAX_BYTES_BESIDE_NAME = 24;

    private ShapeState() {}

    /** Objects and arrays become VARIANT from the first level on that does not fit the bound. */
    public static byte[] encode(Shape shape) {
        long size = 0;
        List<Shape> level = List.of(shape);
        while (!level.isEmpty()) {
            List<Shape> next = new ArrayList<>();
            for (Shape parent : level) {
                next.addAll(parent.children.values());
                for (String name : parent.children.keySet()) {
                    size += MAX_BYTES_BESIDE_NAME + name.getBytes(UTF_8).length;
                }
            }
            if (size > MAX_BYTES) {
                level.stream()
                        .filter(parent -> !parent.children.isEmpty())
                        .forEach(Shape::collapse);
                break;
            }
            level = next;
        }
        return toBytes(shape);
    }

    public static Shape decode(byte[] bytes) {
        Shape shape = new Shape();
        try {
            read(shape, new DataInputStream(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return shape;
    }

    private static byte[] toBytes(Shape shape) {
        ByteBuilder bytes = new ByteBuilder();
        try {
            write(shape, new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(Shape shape, DataOutputStream out) throws IOException {
        out.writeUTF(shape.kind.name());
        out.writeByte(shape.wholeDigits);
        out.writeByte(shape.scale);
        out.writeShort(shape.children.size());
        for (Map.Entry<String, Shape> child : shape.children.entrySet()) {
            byte[] name = child.getKey().getBytes(UTF_8);
            out.writeInt(name.length);
            out.write(name);
            write(child.getValue(), out);
        }
    }

    private static void read(Shape shape, DataInputStream in) throws IOException {
        shape.kind = Kind.valueOf(in.readUTF());
        shape.wholeDigits = in.readByte();
        shape.scale = in.readByte();
        for (int left = in.readShort(); left > 0; left--) {
            read(shape.child(new String(in.readNBytes(in.readInt()), UTF_8)), in);
        }
    }
}
