package io.github.flinkvariant.e2e.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.apache.flink.annotation.Internal;
import org.apache.flink.annotation.PublicEvolving;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the jars' public signatures against a file, which {@code -Dapi.update} rewrites. */
class PublicApiTest {
    private static final Path SIGNATURES =
            Path.of(System.getProperty("project.root"), "config/public-api.txt");
    private static final Pattern OUR_CLASS =
            Pattern.compile("io\\.github\\.flinkvariant\\.[\\w.$]+");

    private static List<JavaClass> api;

    @BeforeAll
    static void findPublicClasses() throws IOException {
        try (JarFile bundle = new JarFile(FlinkInstallation.bundle().toFile());
                JarFile iceberg =
                        new JarFile(FlinkInstallation.jar("flink-variant-iceberg").toFile())) {
            JavaClasses classes =
                    new ClassFileImporter()
                            .withImportOption(
                                    file ->
                                            file.contains("!/io/github/flinkvariant/")
                                                    && !file.contains("/shaded/"))
                            .importJars(bundle, iceberg);
            api =
                    classes.stream()
                            .filter(PublicApiTest::isPublic)
                            .sorted(Comparator.comparing(JavaClass::getName))
                            .toList();
        }
    }

    @Test
    void signaturesChangeOnlyOnPurpose() throws IOException {
        List<String> signatures =
                api.stream().flatMap(type -> signaturesOf(type).stream()).toList();
        if (Boolean.getBoolean("api.update")) {
            Files.write(SIGNATURES, signatures);
        }

        List<String> recorded = Files.readAllLines(SIGNATURES);
        List<String> changes = new ArrayList<>();
        recorded.stream()
                .filter(line -> !signatures.contains(line))
                .forEach(line -> changes.add("- " + line));
        signatures.stream()
                .filter(line -> !recorded.contains(line))
                .forEach(line -> changes.add("+ " + line));
        assertThat(changes)
                .withFailMessage(
                        "The public API has changed. If that is meant, run this test with -Dapi.update.%n%s",
                        String.join("\n", changes))
                .isEmpty();
    }

    @Test
    void classesThatUseFlinkAreMarkedAsFlinkMarksItsOwn() {
        assertThat(api)
                .filteredOn(JavaClass::isTopLevelClass)
                .filteredOn(type -> signaturesOf(type).toString().contains("org.apache.flink."))
                .isNotEmpty()
                .allMatch(type -> type.isAnnotatedWith(PublicEvolving.class));
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass()
                        .map(PublicApiTest::isPublic)
                        .orElseGet(() -> !type.getName().contains(".internal."));
    }

    /**
     * A line for the class and for each member. A member that takes or gives an internal type is
     * internal too, and is left out.
     */
    private static List<String> signaturesOf(JavaClass type) {
        List<String> lines = new ArrayList<>(javap(type));
        // A caller cannot name a superclass that is not public, but can call its public methods.
        type.getAllRawSuperclasses().stream()
                .filter(
                        parent ->
                                parent.getPackage().equals(type.getPackage())
                                        && !api.contains(parent))
                .forEach(
                        parent ->
                                javap(parent).stream()
                                        .filter(line -> line.endsWith(";"))
                                        .forEach(lines::add));
        return lines.stream()
                .filter(line -> line.endsWith(" {") || namesOnlyPublicTypes(line))
                .filter(line -> line.endsWith(" {") || !isMarkedInternal(line, type))
                .sorted(
                        Comparator.comparing((String line) -> line.endsWith(";"))
                                .thenComparing(Comparator.naturalOrder()))
                .map(
                        line ->
                                type.getName()
                                        + ": "
                                        + line.replaceAll("(;| \\{)$", "")
                                                .replace("java.lang.", ""))
                .toList();
    }

    private static boolean isMarkedInternal(String signature, JavaClass type) {
        return type.getMembers().stream()
                .filter(member -> member.isAnnotatedWith(Internal.class))
                .anyMatch(member -> signature.matches(".* " + member.getName() + "[(; ].*"));
    }

    private static boolean namesOnlyPublicTypes(String signature) {
        return OUR_CLASS
                .matcher(signature)
                .results()
                .map(name -> name.group().replace("...", ""))
                .allMatch(name -> api.stream().anyMatch(type -> type.getName().equals(name)));
    }

    private static List<String> javap(JavaClass type) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        String file = type.getSource().orElseThrow().getUri().toString();
        int status =
                ToolProvider.findFirst("javap")
                        .orElseThrow()
                        .run(out, out, "-protected", "-constants", file);
        assertThat(status).as(text.toString()).isZero();
        return text.toString()
                .lines()
                .map(String::strip)
                .filter(line -> line.endsWith(";") || line.endsWith(" {"))
                .toList();
    }
}
