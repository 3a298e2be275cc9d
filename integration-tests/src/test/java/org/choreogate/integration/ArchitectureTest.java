package org.choreogate.integration;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.choreogate.cli.Main;
import org.choreogate.gate.Gate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.choreogate");

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("checker")
                .definedBy("org.choreogate.checker..")
                .layer("import")
                .definedBy("org.choreogate.bpel..")
                .layer("connectors")
                .definedBy("org.choreogate.connector..")
                .layer("translator")
                .definedBy("org.choreogate.translator..")
                .layer("gate")
                .definedBy("org.choreogate.gate..")
                .layer("conformance")
                .definedBy("org.choreogate.conformance..")
                .layer("cxf")
                .definedBy("org.choreogate.cxf..")
                .layer("kafka")
                .definedBy("org.choreogate.kafka..")
                .layer("routes")
                .definedBy("org.choreogate.routes..")
                .layer("cli")
                .definedBy("org.choreogate.cli..")
                .layer("plugin")
                .definedBy("org.choreogate.maven..")
                .whereLayer("plugin")
                .mayOnlyAccessLayers("gate", "import")
                .whereLayer("routes")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("checker")
                .mayNotAccessAnyLayer()
                .whereLayer("import")
                .mayNotAccessAnyLayer()
                .whereLayer("connectors")
                .mayOnlyAccessLayers("checker")
                .whereLayer("translator")
                .mayOnlyAccessLayers("checker", "import", "connectors")
                .whereLayer("conformance")
                .mayOnlyAccessLayers("checker")
                .whereLayer("kafka")
                .mayOnlyAccessLayers("conformance")
                .whereLayer("cxf")
                .mayOnlyAccessLayers("checker", "conformance")
                .whereLayer("gate")
                .mayOnlyAccessLayers("checker", "import", "connectors", "translator", "conformance")
                .check(PRODUCT);
    }

    @Test
    void theCxfFeatureBringsNeitherTheGateNorCamelIntoAnApplication() {
        noClasses()
                .that()
                .resideInAPackage("org.choreogate.cxf..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        "org.choreogate.cxf..",
                        "org.choreogate.conformance..",
                        "org.apache.cxf..",
                        "io.micrometer..",
                        "org.jspecify..",
                        "java..",
                        "javax..",
                        "jakarta..")
                .check(PRODUCT);
    }

    @Test
    void odeAndItsHostAreOnNoClassPathButTheirOwn() {
        assertThat(List.of(
                        "org/choreogate/odehost/OdeHost.class",
                        "org/apache/ode/bpel/engine/BpelServerImpl.class",
                        "org/apache/ode/utils/DOMUtils.class",
                        "org/apache/openjpa/kernel/Broker.class"))
                .allMatch(name -> ClassLoader.getSystemResource(name) == null);
    }

    @Test
    void theCheckerKnowsNoXml() {
        noClasses()
                .that()
                .resideInAPackage("org.choreogate.checker..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javax.xml..", "org.xml..", "org.w3c..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandParsesArgumentsOrEndsTheJvm() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.choreogate.cli..", "org.choreogate.integration..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(PRODUCT);
    }

    @Test
    void aPlainCheckLoadsNoHeavyLibrary(@TempDir Path folder) throws IOException, InterruptedException {
        Checks.Outcome outcome = Checks.java(
                folder,
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "check",
                Checks.SAMPLES.resolve("travel-booking"));

        assertThat(outcome.status()).isZero();
        assertThat(outcome.out().lines())
                .anyMatch(line -> line.contains(Gate.class.getName()))
                .noneMatch(Pattern.compile(
                                " (net\\.sf\\.saxon|org\\.apache\\.(camel|cxf|kafka)|freemarker|org\\.(jdbi|sqlite|flywaydb)|io\\.vertx|jakarta|com\\.fasterxml|org\\.yaml|org\\.snakeyaml)\\.")
                        .asPredicate());
    }
}
