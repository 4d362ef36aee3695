package io.github.flinkvariant.internal.parquet.read;

import org.apache.parquet.io.ParquetDecodingException;

/** Finds where the values of Thrift's compact protocol end, without making objects of them. */
final class ThriftSkipper {
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int STRUCT = 12;
    private static final int UUID = 13;

    /** An empty list of structures. */
    static final int NO_STRUCTS = STRUCT;

    private static final int TYPE_BITS = 4;
    private static final int TYPE_MASK = 0xF;
    private static final int MAX_DEPTH = 64;

    private final byte[] bytes;
    private int position;
    private int fieldType;

    ThriftSkipper(byte[] bytes) {
        this.bytes = bytes;
    }

    static ParquetDecodingException damaged() {
        return Thrift.damaged("FileMetaData", null);
    }

    int position() {
        return position;
    }

    /** Consumes a field's header, and returns the field's id, or 0 at the structure's end. */
    int nextField(int previous) {
        int header = readByte();
        fieldType = header & TYPE_MASK;
        if (header == 0) {
            return 0;
        }
        if (header >>> TYPE_BITS != 0) {
            return previous + (header >>> TYPE_BITS);
        }
        int zigZag = readVarint();
        if (zigZag == 0) {
            throw damaged();
        }
        return zigZag >>> 1 ^ -(zigZag & 1);
    }

    boolean isList() {
        return fieldType == LIST;
    }

    /** Consumes the value of the field. That of a boolean is in the header. */
    void skipField() {
        if (fieldType != TRUE && fieldType != FALSE) {
            skip(fieldType, 0);
        }
    }

    /** Consumes the header of a list of structures, and returns their number. */
    int startStructs() {
        return listSize(readByte());
    }

    void skipStruct() {
        skipStruct(0);
    }

    private void skipStruct(int depth) {
        for (int header = readByte(); header != 0; header = readByte()) {
            int type = header & TYPE_MASK;
            if (header >>> TYPE_BITS == 0) {
                skipVarint();
            }
            if (type >= I16 && type <= I64) {
                skipVarint();
            } else if (type != TRUE && type != FALSE) {
                skip(type, depth + 1);
            }
        }
    }

    private void skip(int type, int depth) {
        if (depth > MAX_DEPTH) {
            throw damaged();
        }
        switch (type) {
            case TRUE, FALSE, BYTE -> skipBytes(1);
            case I16, I32, I64 -> skipVarint();
            case DOUBLE -> skipBytes(Double.BYTES);
            case UUID -> skipBytes(2 * Long.BYTES);
            case BINARY -> skipBytes(readVarint());
            case STRUCT -> skipStruct(depth);
            case LIST, SET -> {
                int header = readByte();
                for (int left = listSize(header); left > 0; left--) {
                    skip(header & TYPE_MASK, depth + 1);
                }
            }
            case MAP -> {
                int size = readVarint();
                int types = size == 0 ? 0 : readByte();
                for (int left = size; left > 0; left--) {
                    skip(types >>> TYPE_BITS, depth + 1);
                    skip(types & TYPE_MASK, depth + 1);
                }
            }
            default -> throw damaged();
        }
    }

    private int listSize(int header) {
        return header >>> TYPE_BITS == TYPE_MASK ? readVarint() : header >>> TYPE_BITS;
    }

    private int readVarint() {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE - 1) {
            int next = readByte();
            value |= (next & Byte.MAX_VALUE) << shift;
            if (next <= Byte.MAX_VALUE && value >= 0) {
                return value;
            }
        }
        throw damaged();
    }

    private void skipVarint() {
        int last;
        do {
            last = readByte();
        } while (last > Byte.MAX_VALUE);
    }

    private void skipBytes(int count) {
        if (count > bytes.length - position) {
            throw new EndOfBytes();
        }
        position += count;
    }

    private int readByte() {
        if (position == bytes.length) {
            throw new EndOfBytes();
        }
        return bytes[position++] & 0xFF;
    }

    /** The bytes end inside a value. */
    static final class EndOfBytes extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
