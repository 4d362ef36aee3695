package io.github.flinkvariant.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantBuilder;
import io.github.flinkvariant.encoding.VariantException;
import io.github.flinkvariant.testing.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs JSONTestSuite through one parser, so that no failure may disturb the next text. */
class JsonConformanceTest {
    private final JsonToVariant parser = new JsonToVariant(true, false);

    @Test
    void validTextsGiveWhatStockJacksonReads() throws IOException {
        for (Path file : cases("y_")) {
            try (JsonParser stock = new JsonFactory().createParser(file.toFile())) {
                assertThat(parse(file)).as(file.toString()).isEqualTo(build(stock));
            }
        }
    }

    @Test
    void invalidTextsAreRefusedInOurOwnWords() throws IOException {
        for (Path file : cases("n_")) {
            assertThatThrownBy(() -> parse(file), file.toString())
                    .isInstanceOf(VariantException.class)
                    .message()
                    .doesNotContain("Feature", "Source:", "\n");
            assertThat(parser.parse("[1]").root().asArray().size()).isOne();
        }
    }

    private EncodedVariant parse(Path file) throws IOException {
        byte[] json = Files.readAllBytes(file);
        return parser.parse(json, 0, json.length);
    }

    private static List<Path> cases(String prefix) throws IOException {
        try (Stream<Path> files = Files.list(SharedFiles.get("conformance/json"))) {
            List<Path> cases =
                    files.filter(file -> file.getFileName().toString().startsWith(prefix)).toList();
            assertThat(cases).isNotEmpty();
            return cases;
        }
    }

    private static EncodedVariant build(JsonParser stock) throws IOException {
        VariantBuilder builder = new VariantBuilder(true);
        for (JsonToken token = stock.nextToken(); token != null; token = stock.nextToken()) {
            switch (token) {
                case START_OBJECT -> builder.beginObject();
                case START_ARRAY -> builder.beginArray();
                case END_OBJECT, END_ARRAY -> builder.end();
                case FIELD_NAME -> builder.key(stock.getText());
                case VALUE_STRING -> builder.appendString(stock.getText());
                case VALUE_NULL -> builder.appendNull();
                case VALUE_TRUE, VALUE_FALSE -> builder.appendBoolean(stock.getBooleanValue());
                default -> {
                    if (stock.getText().matches("[-.0-9]{1,38}")) {
                        builder.appendDecimal(stock.getDecimalValue());
                    } else {
                        builder.appendDouble(Double.parseDouble(stock.getText()));
                    }
                }
            }
        }
        return builder.build();
    }
}
