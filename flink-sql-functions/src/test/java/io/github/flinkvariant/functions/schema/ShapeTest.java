package io.github.flinkvariant.functions.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.cast.CastMode;
import io.github.flinkvariant.cast.VariantCast;
import io.github.flinkvariant.cast.VariantCasts;
import io.github.flinkvariant.encoding.EncodedVariant;
import io.github.flinkvariant.encoding.VariantType;
import io.github.flinkvariant.json.JsonToVariant;
import io.github.flinkvariant.testing.RandomVariants;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.junit.jupiter.api.Test;

class ShapeTest {
    private final JsonToVariant parser = new JsonToVariant();

    @Test
    void theSchemaOfAnyValuesIsATypeThatTheyAllConvertTo() {
        RandomVariants random = new RandomVariants(3);
        for (int round = 0; round < 1000; round++) {
            List<EncodedVariant> values =
                    Stream.generate(random::next).limit(1 + round % 4).toList();
            VariantCast cast =
                    VariantCasts.to(
                            parse(TypeString.of(shapeOf(values))), CastMode.SQL, ZoneOffset.UTC);
            for (EncodedVariant value : values) {
                assertThat(
                                cast.apply(value.root()) != null
                                        || value.root().type() == VariantType.NULL)
                        .isTrue();
            }
        }
    }

    @Test
    void neitherOrderNorMergingThroughStateChangesTheResult() {
        RandomVariants random = new RandomVariants(4);
        for (int round = 0; round < 1000; round++) {
            List<EncodedVariant> values = Stream.generate(random::next).limit(4).toList();
            Shape merged = ShapeState.decode(ShapeState.encode(shapeOf(values.subList(2, 4))));
            merged.merge(ShapeState.decode(ShapeState.encode(shapeOf(values.subList(0, 2)))));
            assertThat(TypeString.of(merged)).isEqualTo(TypeString.of(shapeOf(values)));
        }
    }

    @Test
    void addingReportsEveryChangeOfState() {
        RandomVariants random = new RandomVariants(5);
        for (int round = 0; round < 300; round++) {
            Shape shape = new Shape();
            for (int i = 0; i < 6; i++) {
                byte[] before = ShapeState.encode(shape);
                boolean reported = shape.add(random.next().root());
                assertThat(reported).isEqualTo(!Arrays.equals(before, ShapeState.encode(shape)));
            }
        }
    }

    @Test
    void everyKeywordOfFlinksParserAndEveryOddNameIsQuoted() throws ClassNotFoundException {
        Object[] keywords =
                Class.forName(LogicalTypeParser.class.getName() + "$Keyword").getEnumConstants();
        List<String> names =
                new ArrayList<>(List.of("1st", "a b", "a`b", "a>, b", "größe", "plain_1"));
        Stream.of(keywords)
                .forEach(keyword -> names.add(keyword.toString().toLowerCase(Locale.ROOT)));
        String json =
                names.stream()
                        .map(name -> "\"" + name + "\":1")
                        .collect(Collectors.joining(",", "{", "}"));

        String type = TypeString.of(shapeOf(List.of(parser.parse(json))));

        assertThat(((RowType) parse(type)).getFieldNames())
                .containsExactlyInAnyOrderElementsOf(names);
        assertThat(type).contains(" plain_1 BIGINT");
    }

    @Test
    void anObjectKeyedByIdsBecomesAVariant() {
        Shape shape = new Shape();
        for (int id = 0; id < 5000; id++) {
            shape.add(parser.parse("{\"n\":1,\"byId\":{\"" + id + "\":true}}").root());
        }
        assertThat(TypeString.of(shape)).isEqualTo("ROW<byId VARIANT, n BIGINT>");
    }

    @Test
    void stateStaysBoundedAndKeepsTheUpperLevels() {
        Shape shape = new Shape();
        for (int i = 0; i < 50_000; i++) {
            shape.add(
                    parser.parse(
                                    "{\"n\":1,\"a\":{\"k%d\":{\"k%d\":1}}}"
                                            .formatted(i % 100, i / 100))
                            .root());
        }
        byte[] state = ShapeState.encode(shape);

        assertThat(state.length).isLessThan(256 * 1024);
        assertThat(TypeString.of(ShapeState.decode(state)))
                .startsWith("ROW<a ROW<k0 VARIANT, k1 VARIANT")
                .endsWith(">, n BIGINT>");
    }

    private static Shape shapeOf(List<EncodedVariant> values) {
        Shape shape = new Shape();
        values.forEach(value -> shape.add(value.root()));
        return shape;
    }

    private static LogicalType parse(String type) {
        return LogicalTypeParser.parse(type, ShapeTest.class.getClassLoader());
    }
}
