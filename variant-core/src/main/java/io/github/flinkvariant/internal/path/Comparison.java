package io.github.flinkvariant.internal.path;

import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantObject;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.encoding.VariantValue;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The comparisons of RFC 9535. Only numbers and strings have an order, values of different kinds
 * are unequal, and a missing value equals only another missing one.
 */
public enum Comparison {
    // The parser takes the first that fits, so "<=" comes before "<".
    EQUAL("=="),
    NOT_EQUAL("!="),
    AT_MOST("<="),
    AT_LEAST(">="),
    LESS("<"),
    GREATER(">");

    final String symbol;

    Comparison(String symbol) {
        this.symbol = symbol;
    }

    public boolean holds(@Nullable VariantValue left, @Nullable VariantValue right) {
        return switch (this) {
            case EQUAL -> equal(left, right);
            case NOT_EQUAL -> !equal(left, right);
            case AT_MOST -> less(left, right) || equal(left, right);
            case AT_LEAST -> GREATER.holds(left, right) || equal(left, right);
            case LESS -> less(left, right);
            case GREATER -> less(/* left= */ right, /* right= */ left);
        };
    }

    private static boolean less(@Nullable VariantValue left, @Nullable VariantValue right) {
        if (left == null || right == null) {
            return false;
        }
        if (left.type() == VariantType.STRING && right.type() == VariantType.STRING) {
            return comparePayloads(left, right) < 0;
        }
        return isNumber(left) && isNumber(right) && compareNumbers(left, right) < 0;
    }

    private static boolean equal(@Nullable VariantValue left, @Nullable VariantValue right) {
        if (left == null || right == null) {
            return left == null && right == null;
        }
        if (isNumber(left) && isNumber(right)) {
            return compareNumbers(left, right) == 0;
        }
        if (left.type() != right.type()) {
            return false;
        }
        return switch (left.type()) {
            case OBJECT -> equalObjects(left.asObject(), right.asObject());
            case ARRAY -> equalArrays(left.asArray(), right.asArray());
            case BOOLEAN -> left.booleanValue() == right.booleanValue();
            default ->
                    left.payloadLength() == right.payloadLength()
                            && comparePayloads(left, right) == 0;
        };
    }

    private static boolean equalObjects(VariantObject left, VariantObject right) {
        if (left.size() != right.size()) {
            return false;
        }
        int[] leftOrder = left.keyOrder();
        int[] rightOrder = right.keyOrder();
        for (int i = 0; i < leftOrder.length; i++) {
            if (!Arrays.equals(left.keyBytes(leftOrder[i]), right.keyBytes(rightOrder[i]))
                    || !equal(left.value(leftOrder[i]), right.value(rightOrder[i]))) {
                return false;
            }
        }
        return true;
    }

    private static boolean equalArrays(VariantArray left, VariantArray right) {
        boolean equal = left.size() == right.size();
        for (int i = 0; equal && i < left.size(); i++) {
            equal = equal(left.get(i), right.get(i));
        }
        return equal;
    }

    /** For UTF-8, the order of bytes is that of code points. */
    private static int comparePayloads(VariantValue left, VariantValue right) {
        int leftStart = left.payloadOffset();
        int rightStart = right.payloadOffset();
        return Arrays.compareUnsigned(
                left.bytes(),
                leftStart,
                leftStart + left.payloadLength(),
                right.bytes(),
                rightStart,
                rightStart + right.payloadLength());
    }

    private static boolean isNumber(VariantValue value) {
        VariantType type = value.type();
        return type.isExactNumber() || type == VariantType.DOUBLE || type == VariantType.FLOAT;
    }

    /** Positive also if either is NaN, which is neither less nor equal. */
    private static int compareNumbers(VariantValue left, VariantValue right) {
        if (left.type().isInteger() && right.type().isInteger()) {
            return Long.compare(left.longValue(), right.longValue());
        }
        if (left.type().isExactNumber() && right.type().isExactNumber()) {
            return left.decimalValue().compareTo(right.decimalValue());
        }
        double first = rounded(left, right.type());
        double second = rounded(right, left.type());
        return first < second ? -1 : first == second ? 0 : 1;
    }

    /** An exact number takes the other side's precision, so that 0.1 equals the float 0.1. */
    private static double rounded(VariantValue number, VariantType other) {
        if (!number.type().isExactNumber()) {
            return number.type() == VariantType.FLOAT ? number.floatValue() : number.doubleValue();
        }
        BigDecimal exact = number.decimalValue();
        return other == VariantType.FLOAT ? exact.floatValue() : exact.doubleValue();
    }
}
