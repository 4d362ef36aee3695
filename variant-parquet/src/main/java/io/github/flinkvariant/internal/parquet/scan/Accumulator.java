package io.github.flinkvariant.internal.parquet.scan;

import java.util.Arrays;

/** One aggregate's partial result for each group. */
final class Accumulator {
    private static final int ARRAY_BYTES = 24;
    private static final long NEGATIVE_ZERO = Double.doubleToRawLongBits(-0.0);

    /** A wide term whose high word has no more bits than this lies below 2 to the 90th. */
    private static final int SMALL_HIGH_BITS = 26;

    /** The sum of this many such terms, and of one more batch, has at most 38 digits. */
    static final long MAX_ROWS = 1L << 35;

    private final ScanOutput.Kind kind;
    private final Vector.Form form;

    /** For each group, the number of values that were not null. */
    private long[] counts = {};

    private long[] numbers = {};

    /** For each group, the multiples of 2 to the 64th that its sum has lost. */
    private long[] carries = {};

    private byte[][] strings = {};
    private long stringBytes;

    Accumulator(ScanOutput.Kind kind, Vector.Form form) {
        this.kind = kind;
        this.form = form;
    }

    /**
     * Whether the engine must see some of these values in their place among the rows. One that
     * compares with {@code <} keeps the first of two zeros, and NaN only if it comes first. And a
     * sum of wide integers may overflow, and come back.
     */
    static boolean dependsOnOrder(
            ScanOutput.Kind kind, Vector.Form form, Vector values, int count) {
        boolean depends = false;
        if (form == Vector.Form.FLOATING
                && (kind == ScanOutput.Kind.MIN || kind == ScanOutput.Kind.MAX)) {
            for (int i = 0; i < count; i++) {
                long bits = values.values[i];
                depends |= bits == NEGATIVE_ZERO || Double.isNaN(Double.longBitsToDouble(bits));
            }
        } else if (form == Vector.Form.BINARY && kind == ScanOutput.Kind.WIDE_SUM) {
            for (int i = 0; i < count; i++) {
                long high = values.nulls[i] ? 0 : WideIntegers.high(values, i);
                depends |= high >> SMALL_HIGH_BITS != high >> (Long.SIZE - 1);
            }
        }
        return depends;
    }

    void ensureGroups(int groups) {
        if (groups > counts.length) {
            int size = Math.max(groups, 2 * counts.length);
            counts = Arrays.copyOf(counts, size);
            switch (kind) {
                case SUM, FLOAT_SUM, WIDE_SUM -> {
                    numbers = Arrays.copyOf(numbers, size);
                    carries = Arrays.copyOf(carries, kind == ScanOutput.Kind.WIDE_SUM ? size : 0);
                }
                case MIN, MAX -> {
                    numbers = Arrays.copyOf(numbers, form == Vector.Form.BINARY ? 0 : size);
                    strings = Arrays.copyOf(strings, form == Vector.Form.BINARY ? size : 0);
                }
                default -> {}
            }
        }
    }

    void addRows(int[] groups, int count) {
        for (int i = 0; i < count; i++) {
            counts[groups[i]]++;
        }
    }

    void addCount(int group, long count) {
        counts[group] += count;
    }

    void add(Vector values, int[] groups, int count) {
        switch (kind) {
            case SUM, FLOAT_SUM -> {
                if (form == Vector.Form.FLOATING) {
                    addFloating(values, groups, count);
                } else {
                    addWrapping(values, groups, count);
                }
            }
            case WIDE_SUM -> addWide(values, groups, count);
            case MIN, MAX -> {
                int sign = kind == ScanOutput.Kind.MIN ? -1 : 1;
                if (form == Vector.Form.BINARY) {
                    addStrings(values, groups, count, sign);
                } else {
                    addNumbers(values, groups, count, sign);
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    if (!values.nulls[i]) {
                        counts[groups[i]]++;
                    }
                }
            }
        }
    }

    long count(int group) {
        return counts[group];
    }

    void get(int group, Vector out, int index) {
        if (kind == ScanOutput.Kind.ROWS || kind == ScanOutput.Kind.COUNT) {
            out.set(index, counts[group]);
        } else if (counts[group] == 0) {
            out.setNull(index);
        } else if (kind == ScanOutput.Kind.WIDE_SUM) {
            WideIntegers.set(
                    out,
                    index,
                    carries[group] + (numbers[group] >> (Long.SIZE - 1)),
                    numbers[group]);
        } else if (form == Vector.Form.BINARY) {
            out.set(index, strings[group], 0, strings[group].length);
        } else {
            out.set(index, numbers[group]);
        }
    }

    long retainedBytes() {
        return (long) Long.BYTES
                        * (counts.length + numbers.length + carries.length + strings.length)
                + stringBytes;
    }

    private void addWrapping(Vector values, int[] groups, int count) {
        for (int i = 0; i < count; i++) {
            numbers[groups[i]] += values.values[i];
            counts[groups[i]] += values.nulls[i] ? 0 : 1;
        }
    }

    /** A sum starts as its first term, so that of negative zeros keeps their sign. */
    private void addFloating(Vector values, int[] groups, int count) {
        boolean narrow = kind == ScanOutput.Kind.FLOAT_SUM;
        for (int i = 0; i < count; i++) {
            if (!values.nulls[i]) {
                int group = groups[i];
                double term = Double.longBitsToDouble(values.values[i]);
                double sum =
                        counts[group]++ == 0
                                ? term
                                : Double.longBitsToDouble(numbers[group]) + term;
                numbers[group] = Double.doubleToRawLongBits(narrow ? (float) sum : sum);
            }
        }
    }

    private void addWide(Vector values, int[] groups, int count) {
        for (int i = 0; i < count; i++) {
            if (!values.nulls[i]) {
                int group = groups[i];
                long low = values.values[i];
                if (form == Vector.Form.BINARY) {
                    low = WideIntegers.low(values, i);
                    carries[group] += WideIntegers.high(values, i) - (low >> (Long.SIZE - 1));
                }
                long before = numbers[group];
                long sum = before + low;
                if (((before ^ sum) & (low ^ sum)) < 0) {
                    carries[group] += Long.signum(low);
                }
                numbers[group] = sum;
                counts[group]++;
            }
        }
    }

    private void addNumbers(Vector values, int[] groups, int count, int sign) {
        boolean floating = form == Vector.Form.FLOATING;
        for (int i = 0; i < count; i++) {
            if (!values.nulls[i]) {
                int group = groups[i];
                long value = values.values[i];
                int order =
                        floating
                                ? Double.compare(
                                        Double.longBitsToDouble(value),
                                        Double.longBitsToDouble(numbers[group]))
                                : Long.compare(value, numbers[group]);
                if (order == sign || counts[group] == 0) {
                    numbers[group] = value;
                    counts[group] = 1;
                }
            }
        }
    }

    private void addStrings(Vector values, int[] groups, int count, int sign) {
        for (int i = 0; i < count; i++) {
            if (!values.nulls[i]) {
                byte[] best = strings[groups[i]];
                byte[] bytes = values.bytes(i);
                int start = values.offset(i);
                int end = start + values.length(i);
                if (best == null
                        || Integer.signum(
                                        Arrays.compareUnsigned(
                                                bytes, start, end, best, 0, best.length))
                                == sign) {
                    stringBytes += end - start + (best == null ? ARRAY_BYTES : -best.length);
                    strings[groups[i]] = Arrays.copyOfRange(bytes, start, end);
                    counts[groups[i]] = 1;
                }
            }
        }
    }
}
