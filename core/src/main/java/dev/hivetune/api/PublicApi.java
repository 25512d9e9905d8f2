package dev.hivetune.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Part of the Java API that docs/reference/java-api.md describes, which later releases keep. Anything else is public only so that
 * hivetune's packages can use each other. On a type, the mark covers its public members, but not its nested types.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.CONSTRUCTOR, ElementType.METHOD, ElementType.FIELD})
public @interface PublicApi {
    /** For a type that is mostly internal: only the members that have the mark themselves belong to the API. */
    boolean onlyMarkedMembers() default false;
}
