package io.github.flinkvariant.compaction;

import io.github.flinkvariant.encoding.VariantArray;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.json.JsonToVariant;
import io.github.flinkvariant.json.VariantToJson;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The statement that one output holds all rows of some inputs, and no others.
 *
 * @param id unique among all runs; it also names the staged file and the ledger's records
 * @param written when the output was complete, in milliseconds since the epoch
 */
record Merge(String id, List<DataFile> inputs, long outputSize, long written)
        implements Serializable {

    /** The output's path below the serving directory. */
    String output() {
        return inputs.get(0).partition() + "compacted-" + id + ".parquet";
    }

    byte[] toJson() {
        VariantBuilder json = new VariantBuilder();
        json.beginObject();
        json.key("id");
        json.appendString(id);
        json.key("outputSize");
        json.appendLong(outputSize);
        json.key("written");
        json.appendLong(written);
        json.key("inputs");
        json.beginArray();
        for (DataFile input : inputs) {
            json.beginObject();
            json.key("name");
            json.appendString(input.name());
            json.key("size");
            json.appendLong(input.size());
            json.key("modified");
            json.appendLong(input.modified());
            json.end();
        }
        json.end();
        json.end();
        return new VariantToJson().toBytes(json.build().root());
    }

    static Merge fromJson(byte[] json) {
        VariantValue root = new JsonToVariant().parse(json, 0, json.length).root();
        VariantArray array = field(root, "inputs").asArray();
        List<DataFile> inputs = new ArrayList<>();
        for (int i = 0; i < array.size(); i++) {
            VariantValue input = array.get(i);
            inputs.add(
                    new DataFile(
                            field(input, "name").stringValue(),
                            field(input, "size").longValue(),
                            field(input, "modified").longValue()));
        }
        return new Merge(
                field(root, "id").stringValue(),
                inputs,
                field(root, "outputSize").longValue(),
                field(root, "written").longValue());
    }

    private static VariantValue field(VariantValue object, String key) {
        return Objects.requireNonNull(
                object.asObject().get(key.getBytes(StandardCharsets.UTF_8)), key + " is missing");
    }
}
