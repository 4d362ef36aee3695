package io.github.flinkvariant.e2e.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.flink.util.Preconditions.checkState;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.json.JsonToVariant;
import io.github.flinkvariant.path.InvalidPathException;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import java.util.stream.Stream;

/** Parses paths. Each can be looked up, and prints as a text that parses back to it. */
public final class PathText {
    private static final VariantValue DOCUMENT =
            new JsonToVariant().parse(Fuzzer.DOCUMENTS.get(0)).root();

    private PathText() {}

    static List<byte[]> seeds() {
        return Stream.of("$", "$.R[0].a", "$.R[*][*];$['x.y']", "$[\"a\"\"b\"]['größe''s']")
                .map(path -> path.getBytes(UTF_8))
                .toList();
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        List<VariantPath> paths;
        try {
            paths =
                    input.length % 2 == 0
                            ? VariantPath.parseList(text)
                            : List.of(VariantPath.parse(text));
        } catch (InvalidPathException refused) {
            return;
        }
        for (VariantPath path : paths) {
            path.find(DOCUMENT);
            checkState(VariantPath.parse(path.toString()).equals(path));
            checkState(VariantPath.parseList(path + ";" + path).equals(List.of(path, path)));
        }
    }
}
