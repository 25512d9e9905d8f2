package dev.hivetune;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From the top down. */
    private static final List<String> ORDER = List.of(
            "cli",
            "report",
            "tune",
            "generate",
            "optimize",
            "rules",
            "rewrite",
            "target",
            "cost",
            "verify",
            "sandbox",
            "engine",
            "plan",
            "hive",
            "catalog",
            "shell",
            "syntax");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.hivetune");

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        classes().should().resideInAnyPackage(packages(ORDER)).check(PRODUCT);
    }

    @Test
    void eachPackageUsesOnlyThoseBelowIt() {
        for (int i = 1; i < ORDER.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(ORDER.subList(i, ORDER.size())))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(ORDER.subList(0, i)))
                    .check(PRODUCT);
        }
    }

    @Test
    void onlyTheParserKnowsAntlr() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.hivetune.syntax.parse..", "dev.hivetune.syntax.grammar")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.antlr..", "dev.hivetune.syntax.grammar")
                .check(PRODUCT);
    }

    @Test
    void onlyTheAdapterKnowsHive() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.hivetune.hive..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hadoop..", "org.apache.hive..", "org.apache.orc..")
                .check(PRODUCT);
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "dev.hivetune." + name + "..").toArray(String[]::new);
    }
}
