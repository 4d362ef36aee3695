package io.github.flinkvariant.internal.compaction;

import io.github.flinkvariant.internal.connector.listing.DataFile;
import io.github.flinkvariant.internal.connector.publish.Intent;
import io.github.flinkvariant.internal.connector.publish.OutputFile;
import io.github.flinkvariant.internal.connector.publish.RecordBuilder;
import io.github.flinkvariant.internal.connector.publish.RecordFields;
import java.io.Serializable;
import java.util.List;

/**
 * The record that one output holds all rows of some inputs, and no others.
 *
 * @param id unique among all runs; it also names the staged file and the ledger's records
 * @param written when the output was complete, in milliseconds since the epoch
 */
record Merge(String id, List<DataFile> inputs, long outputSize, long written)
        implements Intent, Serializable {

    /** The output's path below the serving directory. */
    static String outputName(String id, List<DataFile> inputs) {
        return inputs.get(0).partition() + "compacted-" + id + ".parquet";
    }

    OutputFile output() {
        return new OutputFile(id, outputName(id, inputs), outputSize);
    }

    @Override
    public List<OutputFile> outputs() {
        return List.of(output());
    }

    @Override
    public byte[] toJson() {
        return new RecordBuilder()
                .text("id", id)
                .number("outputSize", outputSize)
                .number("written", written)
                .objects(
                        "inputs",
                        inputs,
                        (input, fields) ->
                                fields.text("name", input.name())
                                        .number("size", input.size())
                                        .number("modified", input.modified()))
                .toJson();
    }

    static Merge fromJson(byte[] json) {
        RecordFields merge = RecordFields.parse(json);
        return new Merge(
                merge.text("id"),
                merge.objects("inputs").stream()
                        .map(
                                input ->
                                        new DataFile(
                                                input.text("name"),
                                                input.number("size"),
                                                input.number("modified")))
                        .toList(),
                merge.number("outputSize"),
                merge.number("written"));
    }
}
