package io.github.flinkvariant.internal.connector.publish;

import java.util.List;
import org.apache.flink.annotation.Internal;

/** The record that some files hold all rows of one input. */
@Internal
public record Load(String id, Source source, long rows, List<OutputFile> outputs)
        implements Intent {
    /**
     * Where the rows came from.
     *
     * @param name the input as messages call it
     * @param fingerprint equal for two runs if the second would add the same rows again
     * @param badRecords the number of records that did not become rows
     * @param badRecordFile where those are kept, or empty if they were skipped
     */
    public record Source(String name, String fingerprint, long badRecords, String badRecordFile) {}

    public long totalSize() {
        return outputs.stream().mapToLong(OutputFile::size).sum();
    }

    @Override
    public byte[] toJson() {
        return new RecordBuilder()
                .text("id", id)
                .text("input", source.name())
                .text("fingerprint", source.fingerprint())
                .number("badRecords", source.badRecords())
                .text("badRecordFile", source.badRecordFile())
                .number("rows", rows)
                .objects(
                        "outputs",
                        outputs,
                        (file, fields) ->
                                fields.text("staged", file.staged())
                                        .text("name", file.name())
                                        .number("size", file.size()))
                .toJson();
    }

    static Load fromJson(byte[] json) {
        RecordFields load = RecordFields.parse(json);
        return new Load(
                load.text("id"),
                new Source(
                        load.text("input"),
                        load.text("fingerprint"),
                        load.number("badRecords"),
                        load.text("badRecordFile")),
                load.number("rows"),
                load.objects("outputs").stream()
                        .map(
                                file ->
                                        new OutputFile(
                                                file.text("staged"),
                                                file.text("name"),
                                                file.number("size")))
                        .toList());
    }

    Load withOutputs(List<OutputFile> files) {
        return new Load(id, source, rows, files);
    }
}
