package dev.hivetune;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.hivetune.api.PublicApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    private static final JavaClasses PRODUCT = ArchitectureTest.PRODUCT;
    private static final List<JavaClass> MARKED =
            PRODUCT.stream().filter(PublicApiTest::isMarked).toList();
    private static final Path PAGE = Path.of("../docs/reference/java-api.md");

    @Test
    void theApiExposesOnlyMarkedTypes() {
        assertThat(members()).isNotEmpty();
        assertThat(members()
                        .filter(member ->
                                member.getAllInvolvedRawTypes().stream().anyMatch(PublicApiTest::isInternal))
                        .map(JavaMember::getFullName))
                .isEmpty();
        assertThat(MARKED.stream()
                        .flatMap(type -> type.getAllClassesSelfIsAssignableTo().stream())
                        .filter(PublicApiTest::isInternal))
                .isEmpty();
    }

    @Test
    void aMarkedMemberBelongsToAMarkedType() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !isMarked(type))
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.isAnnotatedWith(PublicApi.class)))
                .isEmpty();
    }

    @Test
    void thePageNamesOnlyMarkedTypes() throws IOException {
        Set<String> internal = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && isInternal(type))
                .map(JavaClass::getSimpleName)
                .collect(toSet());
        MARKED.forEach(type -> internal.remove(type.getSimpleName()));
        assertThat(inCodeSpans("(?<![@\\w])([A-Z]\\w+)"))
                .contains("LocalEngine")
                .doesNotContainAnyElementsOf(internal);
    }

    @Test
    void thePageNamesOnlyMarkedMethods() throws IOException {
        assertThat(inCodeSpans("\\b([a-z]\\w*(?=\\()|with[A-Z]\\w*)"))
                .contains("open", "withMemory")
                .isSubsetOf(members().map(JavaMember::getName).toList());
    }

    @Test
    void theExampleImportsOnlyMarkedTypes() throws IOException {
        String example = Files.readString(Path.of("../examples/junit/src/test/java/example/DailyTest.java"));
        assertThat(matches("import (dev\\.hivetune\\.[\\w.]+)", example))
                .isNotEmpty()
                .isSubsetOf(MARKED.stream().map(JavaClass::getName).toList());
    }

    private static Stream<JavaMember> members() {
        return MARKED.stream()
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(member -> member.isAnnotatedWith(PublicApi.class)
                        || !member.getOwner()
                                .getAnnotationOfType(PublicApi.class)
                                .onlyMarkedMembers());
    }

    private static boolean isMarked(JavaClass type) {
        return type.isAnnotatedWith(PublicApi.class);
    }

    /** A library's type counts too: a program should need nothing but Java's own to call the API. */
    private static boolean isInternal(JavaClass type) {
        return !type.isPrimitive() && !type.getPackageName().startsWith("java.") && !isMarked(type);
    }

    private static Stream<String> inCodeSpans(String pattern) throws IOException {
        return matches("(?<!`)`([^`\n]+)`", Files.readString(PAGE)).flatMap(code -> matches(pattern, code));
    }

    private static Stream<String> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }
}
