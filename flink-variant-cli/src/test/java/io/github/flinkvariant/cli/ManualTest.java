package io.github.flinkvariant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkvariant.testing.Manual;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the manual as a user would: from the sources, and from the release archive. */
@Timeout(900)
class ManualTest {
    @TempDir Path directory;

    @Test
    void gettingStartedWorksInAFreshSourceTreeWhichThenNeedsNoMaven() throws Exception {
        Path tree = Files.createDirectory(directory.resolve("source tree"));
        Path bin = Files.createDirectory(directory.resolve("bin"));
        Shell shell = new Shell(tree, bin);
        shell.run(
                        "tar -c -C '%s' --exclude target --exclude .git --exclude ./lake . | tar -x"
                                .formatted(Shell.PROJECT))
                .succeeded();

        String readme = Manual.read("README.md").codeBlocks("sh").get(0);
        assertThat(shell.run("set -e\n" + readme + "rm -r lake").succeeded())
                .as("the README's first commands")
                .contains("Wrote 120 rows")
                .containsPattern("purchase +27\n");
        follow("docs/getting-started.md", shell);

        shell.run("echo 'exit 1' > ../bin/mvn; chmod +x ../bin/mvn").succeeded();
        assertThat(shell.run("bin/flink-variant --version").succeeded())
                .matches("flink-variant \\d\\S+ \\(Flink 2\\.\\S+\\)\n");
        shell.run("touch pom.xml; bin/flink-variant --version 2>&1 | tail -1 >&2; false")
                .failedWith("The build failed");
    }

    @Test
    void theCommandLinePageWorksFromTheReleaseArchiveThroughLinks() throws Exception {
        Path bin = Files.createDirectory(directory.resolve("bin"));
        Shell shell = new Shell(directory, bin);
        shell.run(
                        """
                        set -e
                        mkdir 'a release' && tar -xf '%s'/flink-variant-cli/target/*.tar -C 'a release'
                        ln -s "$PWD"/a\\ release/*/bin/flink-variant link
                        ln -s ../link bin/flink-variant
                        cp -r a\\ release/*/examples .
                        """
                                .formatted(Shell.PROJECT))
                .succeeded();

        follow("docs/command-line.md", shell);
        assertThat(directory.resolve(".tmp")).as("temporary files").isEmptyDirectory();

        String session = "SELECT 'größe' AS s, VARIANT_TO_JSON(v) FROM t;\nQUIT;\n";
        assertThat(
                        shell.run("flink-variant sql --table t=ids <<'END'\n" + session + "END")
                                .succeeded())
                .as("Flink's SQL Client, with the module and the table")
                .contains("| größe |", "{\"id\":2}", "2 rows in set");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ingest INPUT OUTPUT", "sql", "inspect PATH", "compact FROM TO"})
    void eachCommandsOptionsAreThoseOfItsHelp(String usage) {
        String help = Outcome.run(usage.split(" ")[0], "--help").succeeded();
        Stream<String> documented =
                Manual.read("docs/command-line.md").section("`" + usage + "`").tableRows().stream()
                        .map(cells -> cells.get(0).split(" ")[0]);

        List<String> common = List.of("--warehouse", "--catalog", "-o", "--verbose", "--help");

        assertThat(help).contains("Examples:");
        assertThat(
                        Pattern.compile("(?m)^ {2}(?:-h, | {4})?(-[-a-z]+)")
                                .matcher(help.substring(0, help.indexOf("Examples:")))
                                .results()
                                .map(option -> option.group(1)))
                .containsExactlyElementsOf(Stream.concat(documented, common.stream()).toList());
    }

    /** Runs each command of a page, and compares its output up to a line of three dots. */
    private static void follow(String page, Shell shell) throws Exception {
        String blocks = String.join("", Manual.read(page).codeBlocks("console"));
        List<MatchResult> steps =
                Pattern.compile("(?m)^\\$ (.*\n(?:> .*\n)*)((?:(?!\\$ ).*\n)*)")
                        .matcher(blocks)
                        .results()
                        .toList();
        assertThat(steps).hasSizeGreaterThan(2);
        for (MatchResult step : steps) {
            String out = withoutSizes(shell.run(step.group(1).replace("\n> ", "\n")).succeeded());
            String expected = withoutSizes(step.group(2));
            if (expected.endsWith("...\n")) {
                assertThat(out).startsWith(expected.replace("...\n", ""));
            } else {
                assertThat(out).isEqualTo(expected);
            }
        }
    }

    /** Sizes, and the widths that follow from them, change with the writer's tuning. */
    private static String withoutSizes(String text) {
        return text.replaceAll("[\\d.]+ K?B", "SIZE").replaceAll("([ ─])\\1+", "$1");
    }
}
