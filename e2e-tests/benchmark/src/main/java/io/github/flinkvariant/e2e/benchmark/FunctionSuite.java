package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.benchmark.QuerySuite.Query;
import io.github.flinkvariant.e2e.engines.Flink;
import io.github.flinkvariant.e2e.engines.JsonText;
import io.github.flinkvariant.e2e.engines.Spark;
import io.github.flinkvariant.e2e.engines.SqlEngine;
import io.github.flinkvariant.e2e.harness.Evaluator;
import io.github.flinkvariant.e2e.harness.Sql;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Each function, beside Spark's where it has one. Scalar functions run on values in memory. */
record FunctionSuite(Session session, Dataset dataset) {
    private static final int RECORDS = 2000;
    private static final int COMPARED_RECORDS = 50;

    void run(boolean withAllFunctions) throws Exception {
        String path = Sql.literal(dataset.probes().groupPath());
        List<String> records = dataset.records(RECORDS);
        List<Call> calls = new ArrayList<>();
        calls.add(new Call("VARIANT_GET(v, " + path + ", 'STRING')", Answer.TEXT));
        calls.add(new Call("VARIANT_TO_JSON(v)", "to_json(v)", Answer.JSON));
        calls.add(new Call("VARIANT_SET(v, " + path + ", 'changed')", Answer.VARIANT));
        if (withAllFunctions) {
            String array = Sql.literal(Probes.arrayPath(records));
            calls.add(new Call("JSON_TO_VARIANT(j)", "parse_json(j)", Answer.VARIANT));
            calls.add(new Call("VARIANT_INSERT(v, '$.added', 1)", Answer.VARIANT));
            calls.add(new Call("TRY_VARIANT_ARRAY_APPEND(v, " + array + ", 1)", Answer.VARIANT));
            calls.add(new Call("VARIANT_DELETE(v, " + path + ")", Answer.VARIANT));
            calls.add(new Call("VARIANT_STRIP_NULLS(v)", Answer.VARIANT));
            calls.add(new Call("IS_VALID_VARIANT(v)", Answer.TEXT));
            calls.add(new Call("SCHEMA_OF_VARIANT(v)", Answer.UNCOMPARED));
            calls.add(new Call("IS_VARIANT_NULL(v)", Answer.TEXT));
            calls.add(new Call("TO_VARIANT(j)", "CAST(j AS VARIANT)", Answer.VARIANT));
            calls.add(
                    new Call(
                            "TO_VARIANT_OBJECT(MAP['text', j, 'kind', 'event'])",
                            "to_variant_object(map('text', j, 'kind', 'event'))",
                            Answer.VARIANT));
        }
        for (Call call : calls) {
            measure(call, Flink.BATCH, call.ours, records);
            measure(call, Spark.PARSE_JSON, call.sparks, records);
        }
        if (withAllFunctions) {
            for (String ours : withoutPeer(path)) {
                measure(new Call(ours, Answer.UNCOMPARED), Flink.BATCH, ours, records);
            }
            QuerySuite queries = new QuerySuite(session, dataset);
            for (Query query : List.of(Query.EXPLODE, Query.SCHEMA)) {
                queries.measure(query, Flink.BATCH, dataset.fifth(), 2);
                queries.measure(query, Spark.PARSE_JSON, dataset.fifth(), 2);
            }
        }
    }

    private static List<String> withoutPeer(String path) {
        return List.of(
                "VARIANT_EXISTS(v, " + path + ")",
                "VARIANT_TYPE_OF(v, " + path + ")",
                "VARIANT_KEYS(v)",
                "VARIANT_SIZE(v)",
                "VARIANT_PICK(v, " + path + ")",
                "VARIANT_MERGE(v, v)",
                "VARIANT_FROM_ARRAYS(ARRAY['first', 'second'], ARRAY[j, j])",
                "VARIANT_FROM_ENTRIES(ARRAY[ROW('text', j), ROW('copy', j)])");
    }

    private void measure(Call call, SqlEngine engine, String expression, List<String> records)
            throws Exception {
        String function = "`" + call.ours.substring(0, call.ours.indexOf('(')) + "`";
        Cell cell = new Cell(Table.FUNCTIONS, dataset.name(), function, engine.name());
        session.measure(
                cell,
                engine.peer(),
                peer -> {
                    Evaluator evaluator = peer.service(Evaluator.class);
                    evaluator.load(dataset.records(COMPARED_RECORDS));
                    if (call.answer != Answer.UNCOMPARED) {
                        session.check(
                                answers(evaluator, engine, expression, call.answer), call, dataset);
                    }
                    evaluator.load(records);
                    Cost cost =
                            session.stopwatch.slope(
                                    peer,
                                    records.size() / 1e3,
                                    10,
                                    rounds -> () -> evaluator.evaluate(expression, rounds));
                    return Session.rate(cell, cost, records.size() + " values in memory");
                });
    }

    private static List<String> answers(
            Evaluator evaluator, SqlEngine engine, String expression, Answer answer)
            throws Exception {
        String text =
                answer == Answer.VARIANT
                        ? engine.json().replace("(v)", "(" + expression + ")")
                        : expression;
        return evaluator.results(text).stream()
                .map(result -> Objects.requireNonNullElse(result, "null"))
                .map(result -> answer == Answer.TEXT ? result : JsonText.normalize(result))
                .toList();
    }

    /** How two engines' results are compared. Schemas are not, as each has its own dialect. */
    private enum Answer {
        TEXT,
        JSON,
        VARIANT,
        UNCOMPARED
    }

    private record Call(String ours, String sparks, Answer answer) {
        Call(String both, Answer answer) {
            this(both, both, answer);
        }
    }
}
