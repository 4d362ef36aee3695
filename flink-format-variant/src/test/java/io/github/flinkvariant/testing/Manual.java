package io.github.flinkvariant.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ConfigOption;

/** A page of the docs, or a section of one, for tests that hold it to the code. */
public record Manual(String text) {
    /** The path is relative to the project's root. */
    public static Manual read(String path) {
        try {
            return new Manual(Files.readString(Path.of(System.getProperty("project.root"), path)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text under a second-level heading. */
    public Manual section(String heading) {
        return new Manual(text.split("\n## " + Pattern.quote(heading) + "\n")[1].split("\n## ")[0]);
    }

    public List<String> codeBlocks(String language) {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** The statements of all SQL blocks. */
    public List<String> sqlStatements() {
        // A statement ends with its line or a comment, unless that is inside a statement set.
        return List.of(
                String.join("", codeBlocks("sql")).split(";( +--.*)?\n+(?!\n| +INSERT|END)"));
    }

    /** The cells of each table row that starts with code, without their backticks. */
    public List<List<String>> tableRows() {
        return text.lines()
                .filter(line -> line.startsWith("| `"))
                .map(line -> List.of(line.replace("`", "").substring(2).split(" *\\| *")))
                .toList();
    }

    /** Checks that the table under "Options" has just these options, with their defaults. */
    public void assertListsOptions(List<ConfigOption<?>> options) {
        assertThat(section("Options").tableRows())
                .map(cells -> cells.get(0).replace("<column>", "#") + "=" + cells.get(1))
                .usingElementComparator(String.CASE_INSENSITIVE_ORDER)
                .isEqualTo(
                        options.stream()
                                .map(
                                        each ->
                                                each.key()
                                                        + "="
                                                        + Objects.toString(each.defaultValue(), ""))
                                .toList());
    }
}
