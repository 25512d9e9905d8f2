package dev.hivetune.verify.data;

import dev.hivetune.hive.Term;
import dev.hivetune.verify.program.Plan;

/** A condition of a plan that the next database should make true or false. */
public record BranchTarget(Plan plan, Term condition, boolean holds) {
    boolean isAbout(Term term) {
        return condition.equals(term);
    }
}
