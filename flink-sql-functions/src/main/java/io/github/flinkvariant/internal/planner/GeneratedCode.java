package io.github.flinkvariant.internal.planner;

import org.apache.calcite.rex.RexNode;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.table.planner.calcite.FlinkContext;
import org.apache.flink.table.planner.codegen.CodeGenUtils;
import org.apache.flink.table.planner.codegen.CodeGeneratorContext;
import org.apache.flink.table.planner.codegen.ConstantCodeGeneratorContext;
import org.apache.flink.table.planner.codegen.ExprCodeGenerator;
import org.apache.flink.table.planner.codegen.FunctionCodeGenerator;
import org.apache.flink.table.planner.codegen.GeneratedExpression;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.RowType;
import scala.Option;

/** Has Flink generate the code of an expression, for a source to run on rows of its own. */
final class GeneratedCode {
    private GeneratedCode() {}

    /** A {@code MapFunction} that tells whether a condition is true. */
    static GeneratedFunction<?> ofTest(RexNode test, RowType row, FlinkContext context) {
        return generate(test, row, context, "return !%s && %s;");
    }

    /** A {@code MapFunction} that gives a value in Flink's internal form, or null. */
    static GeneratedFunction<?> ofValue(RexNode value, RowType row, FlinkContext context) {
        return generate(value, row, context, "if (%s) { return null; } return %s;");
    }

    /** This kind of context opens a user's function without a running task. */
    private static GeneratedFunction<?> generate(
            RexNode expression, RowType row, FlinkContext context, String ending) {
        CodeGeneratorContext code =
                new ConstantCodeGeneratorContext(
                        context.getTableConfig(), context.getClassLoader());
        GeneratedExpression result =
                new ExprCodeGenerator(code, false)
                        .bindInput(row, CodeGenUtils.DEFAULT_INPUT1_TERM(), Option.empty())
                        .generateExpression(expression);
        return FunctionCodeGenerator.generateFunction(
                code,
                "SourceExpression",
                MapFunction.class,
                result.code() + "\n" + ending.formatted(result.nullTerm(), result.resultTerm()),
                result.resultType(),
                row,
                CodeGenUtils.DEFAULT_INPUT1_TERM(),
                Option.empty(),
                Option.empty(),
                CodeGenUtils.DEFAULT_COLLECTOR_TERM(),
                CodeGenUtils.DEFAULT_CONTEXT_TERM());
    }
}
