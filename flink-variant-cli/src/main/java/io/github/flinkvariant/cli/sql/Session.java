package io.github.flinkvariant.cli.sql;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.cli.console.Console;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.operations.ExplainOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ShowCreateTableOperation;
import org.apache.flink.table.operations.StatementSetOperation;
import org.apache.flink.table.operations.command.SetOperation;

/** Runs statements one after another, each to its end. */
final class Session {
    private final TableEnvironmentInternal tables;
    private final Console console;
    private final boolean json;

    Session(Configuration configuration, Console console, boolean json) {
        this.tables = (TableEnvironmentInternal) TableEnvironment.create(configuration);
        this.console = console;
        this.json = json;
    }

    void execute(String statement) throws Exception {
        List<Operation> operations = tables.getParser().parse(statement);
        for (Operation operation : operations) {
            if (operation instanceof SetOperation set) {
                set(set);
            } else {
                finish(operation, tables.executeInternal(operation));
            }
        }
    }

    /** A table environment leaves SET to its client. */
    private void set(SetOperation set) {
        if (set.getKey().isEmpty() || set.getValue().isEmpty()) {
            throw new CommandException("Write SET 'key' = 'value'.");
        }
        tables.getConfig().set(set.getKey().get(), set.getValue().get());
    }

    private void finish(Operation operation, TableResultInternal result) throws Exception {
        if (operation instanceof ModifyOperation || operation instanceof StatementSetOperation) {
            result.await();
        } else if (result.getResultKind() == ResultKind.SUCCESS_WITH_CONTENT) {
            ResultPrinter printer =
                    new ResultPrinter(result, tables.getConfig().getLocalTimeZone(), console.out());
            if (operation instanceof ExplainOperation
                    || operation instanceof ShowCreateTableOperation) {
                printer.printText();
            } else if (json) {
                printer.printJson(isStreaming());
            } else {
                printer.printTable(isStreaming());
            }
            console.out().flush();
        }
    }

    private boolean isStreaming() {
        return tables.getConfig().get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.BATCH;
    }
}
