package io.github.flinkvariant.internal.iceberg;

import io.github.flinkvariant.iceberg.VariantIcebergOptions;
import io.github.flinkvariant.testing.Manual;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.ConfigOption;
import org.junit.jupiter.api.Test;

class IcebergDocsTest {
    @Test
    void theOptionTableHasEachOptionWithItsDefault() throws IllegalAccessException {
        List<ConfigOption<?>> options = new ArrayList<>();
        for (Field field : VariantIcebergOptions.class.getFields()) {
            if (field.get(null) instanceof ConfigOption<?> option) {
                options.add(option);
            }
        }

        Manual.read("docs/iceberg.md").assertListsOptions(options);
    }
}
