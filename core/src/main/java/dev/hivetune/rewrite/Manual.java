package dev.hivetune.rewrite;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What a rule's page says, in Markdown. With the rule's first case as the example, it becomes docs/rules/NAME.md, which
 * links are relative to.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface Manual {
    /** The bad pattern. The first sentence stands alone in lists. */
    String what();

    /** What Hive does with it. */
    String why();

    /** What follows the example, such as the rule's other strategies. */
    String example() default "";

    /** Why the answer stays the same, and what is left alone. */
    String safety();
}
