package io.github.flinkvariant.internal.planner;

import io.github.flinkvariant.internal.cast.CastMode;
import io.github.flinkvariant.internal.keys.Canonicalize;
import io.github.flinkvariant.internal.keys.KeyFunction;
import io.github.flinkvariant.internal.path.Segment;
import io.github.flinkvariant.path.InvalidPathException;
import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.catalog.ContextResolvedFunction;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.FunctionIdentifier;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.jspecify.annotations.Nullable;

/** Recognizes calls on a VARIANT, and knows which parts of that first argument they look at. */
final class VariantCalls {
    /**
     * By class, because a user's function can take our function's name; and by the name of the
     * class, because class loaders differ between a session's statements.
     */
    private static final Set<String> FUNCTION_PACKAGES =
            Set.of("io.github.flinkvariant.internal.functions", KeyFunction.class.getPackageName());

    private static final Set<String> EXTRACTING =
            Set.of("VARIANT_GET", "TRY_VARIANT_GET", "VARIANT_GET_EXACT", "TRY_VARIANT_GET_EXACT");

    /** These look at the paths that follow the first argument, or without any at all of it. */
    private static final Set<String> INSPECTING =
            Set.of(
                    "VARIANT_EXISTS",
                    "VARIANT_QUERY",
                    "VARIANT_TYPE_OF",
                    "VARIANT_KEYS",
                    "VARIANT_SIZE",
                    "VARIANT_PICK");

    private VariantCalls() {}

    static boolean isVariant(RexNode expression) {
        return isVariant(expression.getType());
    }

    static boolean isVariant(RelDataType type) {
        return type.getSqlTypeName().getName().equals("VARIANT");
    }

    /** Whether a call is Flink's {@code v['key']} or {@code v[1]} on a VARIANT. */
    static boolean isItem(RexCall call) {
        return call.isA(SqlKind.ITEM) && isVariant(call.getOperands().get(0));
    }

    static boolean isExplode(RexCall call) {
        return nameOf(call).equals("VARIANT_EXPLODE");
    }

    static boolean isToJson(RexCall call) {
        return nameOf(call).equals("VARIANT_TO_JSON");
    }

    static boolean isOurs(RexCall call) {
        return !nameOf(call).isEmpty();
    }

    /** A new call of a function that only the planner uses. */
    static RexNode call(RelOptCluster cluster, KeyFunction function, RexNode argument) {
        ContextResolvedFunction resolved =
                ContextResolvedFunction.temporary(
                        FunctionIdentifier.of(function.toString()), function);
        return cluster.getRexBuilder()
                .makeCall(BridgingSqlFunction.of(cluster, resolved), argument);
    }

    /** The path whose value the call returns, perhaps converted, if that path is a constant. */
    static @Nullable VariantPath extractedPath(RexCall call) {
        List<RexNode> operands = call.getOperands();
        if (isItem(call)) {
            // Flink's own search for other keys depends on the object's size and on the charset.
            String key = textOf(operands.get(1));
            return key != null && StandardCharsets.US_ASCII.newEncoder().canEncode(key)
                    ? VariantPath.ROOT.then(new PathStep.Key(key))
                    : null;
        }
        if (nameOf(call).equals(Canonicalize.NAME)) {
            return VariantPath.ROOT;
        }
        return EXTRACTING.contains(nameOf(call)) ? pathOf(operands.get(1)) : null;
    }

    /**
     * Whether a test of the call may be made on TRY_VARIANT_GET instead, which is what a scan
     * evaluates. The exact forms give its value, an error or NULL, but decode BYTES as Base64.
     *
     * @param passesNull whether the test passes NULL
     */
    static boolean isTestableInScan(RexCall call, boolean passesNull) {
        String name = nameOf(call);
        if (!name.endsWith("_EXACT")
                || isVariant(call)
                || SqlTypeUtil.isCharacter(call.getType())) {
            return true;
        }
        return !SqlTypeUtil.isBinary(call.getType()) && !(passesNull && name.startsWith("TRY_"));
    }

    /** How a call of VARIANT_GET, or of one of its forms, converts. Null for any other call. */
    static @Nullable CastMode castMode(RexCall call) {
        return switch (nameOf(call)) {
            case "VARIANT_GET" -> CastMode.SQL;
            case "TRY_VARIANT_GET" -> CastMode.TRY;
            case "VARIANT_GET_EXACT" -> CastMode.KEEP_MEANING;
            case "TRY_VARIANT_GET_EXACT" -> CastMode.TRY_KEEP_MEANING;
            default -> null;
        };
    }

    /** The constant path in a call of VARIANT_EXISTS. */
    static @Nullable VariantPath testedPath(RexNode expression) {
        return expression instanceof RexCall call && nameOf(call).equals("VARIANT_EXISTS")
                ? pathOf(call.getOperands().get(1))
                : null;
    }

    /** What a call that extracts no constant path needs of its first argument. */
    static Need inspected(RexCall call) {
        String name = nameOf(call);
        if (name.isEmpty() || name.equals("IS_VALID_VARIANT")) {
            return Need.BYTES;
        }
        List<RexNode> arguments = call.getOperands().subList(1, call.getOperands().size());
        if (!INSPECTING.contains(name) || arguments.isEmpty()) {
            return Need.VALUE;
        }
        Need need = Need.NOTHING;
        for (RexNode argument : arguments) {
            VariantPath path = pathOf(argument);
            if (path != null && name.equals("VARIANT_QUERY")) {
                path = Segment.widenWildcards(path);
            }
            need = need.plus(path == null ? Need.VALUE : Need.VALUE.under(path));
        }
        return need;
    }

    /** The SQL name of one of our functions, and otherwise empty. */
    private static String nameOf(RexCall call) {
        if (call.getOperator() instanceof BridgingSqlFunction function) {
            FunctionDefinition definition = function.getDefinition();
            if (FUNCTION_PACKAGES.contains(definition.getClass().getPackageName())) {
                return definition.toString();
            }
        }
        return "";
    }

    private static @Nullable VariantPath pathOf(RexNode argument) {
        String text = textOf(argument);
        try {
            return text == null ? null : VariantPath.parse(text);
        } catch (InvalidPathException reportedByTheFunction) {
            return null;
        }
    }

    static @Nullable String textOf(RexNode argument) {
        return argument instanceof RexLiteral literal && SqlTypeUtil.isCharacter(literal.getType())
                ? literal.getValueAs(String.class)
                : null;
    }
}
