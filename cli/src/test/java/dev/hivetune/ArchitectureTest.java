package dev.hivetune;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.hivetune.catalog.KnownSettings;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.Dialect;
import dev.hivetune.dialect.HiveSetting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From the top down. */
    private static final List<String> ORDER = List.of(
            "cli",
            "report",
            "tune",
            "generate",
            "optimize",
            "sharing",
            "lineage",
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
            "dialect",
            "syntax",
            "api");

    private static final Pattern DOTTED_LITERAL = Pattern.compile("\"(\\w+\\.[\\w.-]+)\"");

    static final JavaClasses PRODUCT = new ClassFileImporter()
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

    /** Other code asks the target's {@link Dialect} or a {@link HiveSetting}, and so is right for a new target too. */
    @Test
    void onlyTargetsAndTheirHazardsAndCostsTestTheVersion() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.hivetune.dialect", "dev.hivetune.target.*..")
                .and()
                .doNotBelongToAnyOf(Target.class, KnownSettings.class)
                .and()
                .doNotHaveFullyQualifiedName("dev.hivetune.engine.remote.ServerVersion")
                .should()
                .accessTargetWhere(describe("it tells versions apart", ArchitectureTest::tellsVersionsApart))
                .check(PRODUCT);
    }

    private static boolean tellsVersionsApart(JavaAccess<?> access) {
        JavaClass owner = access.getTargetOwner();
        return (owner.isEquivalentTo(Target.class) || owner.isEquivalentTo(Dialect.class))
                && access.getName().matches("[A-Z]+_?\\d|version|ordinal|compareTo");
    }

    @Test
    void onlyHiveSettingSpellsTheKeyOfASetting() throws IOException {
        List<String> spelling = new ArrayList<>();
        for (String module : List.of("core", "cli")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (spellsSettingKey(file)) {
                        spelling.add(file.getFileName().toString());
                    }
                }
            }
        }
        assertThat(spelling).containsExactly("HiveSetting.java");
    }

    private static boolean spellsSettingKey(Path file) throws IOException {
        return DOTTED_LITERAL
                .matcher(Files.readString(file))
                .results()
                .map(literal -> literal.group(1))
                .anyMatch(text -> HiveSetting.withKey(text).isPresent()
                        || KnownSettings.of(Target.ANY_HIVE).contains(text));
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "dev.hivetune." + name + "..").toArray(String[]::new);
    }
}
