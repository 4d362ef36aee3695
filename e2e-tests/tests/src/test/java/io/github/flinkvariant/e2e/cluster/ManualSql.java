package io.github.flinkvariant.e2e.cluster;

import io.github.flinkvariant.testing.Manual;
import java.util.List;

/** The SQL that a section of the docs starts with. */
final class ManualSql {
    private ManualSql() {}

    static List<String> statements(String page, String section) {
        String script = Manual.read(page).section(section).codeBlocks("sql").get(0);
        // A statement ends with its line or a comment, unless that is inside a statement set.
        return List.of(script.split(";( +--.*)?\n+(?!\n| +INSERT|END)"));
    }
}
