package dev.hivetune.verify.script;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.verify.program.Unverifiable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the parts in which two scripts differ. A part ends where both go on with the same statement, and have the same
 * {@link Footprint}: so it reaches from an added SET to the one that undoes it, and from a staging table to its DROP.
 */
public final class ScriptAlignment {
    private static final int MOST_STATEMENTS_IN_A_PART = 1_000;
    private static final int LONGEST_PART = 2_000_000;

    /** {@code next} is empty at the end of the script. */
    private record Junction(Footprint.Mark mark, Optional<String> next) {}

    /** One script's side of a part that grows. */
    private static final class Reach {
        private final Statements script;
        private final Footprint footprint;
        private final Map<Junction, Integer> junctions = new HashMap<>();
        private int taken;

        Reach(Statements script, Catalog session) {
            this.script = script;
            this.footprint = new Footprint(session);
        }

        Junction junction() {
            Junction here = new Junction(
                    footprint.mark(), taken < script.size() ? Optional.of(script.text(taken)) : Optional.empty());
            junctions.putIfAbsent(here, taken);
            return here;
        }

        boolean grow() {
            if (taken == Math.min(script.size(), MOST_STATEMENTS_IN_A_PART)
                    || script.slice(0, taken + 1).length() > LONGEST_PART) {
                return false;
            }
            Script single = script.slice(taken, taken + 1).parse();
            footprint.follow(single.source(), single.statements().get(0));
            taken++;
            return true;
        }

        Statements upTo(Junction junction) {
            return script.slice(0, requireNonNull(junctions.get(junction)));
        }
    }

    private ScriptAlignment() {}

    /** In order, and only the first {@code most}. Throws {@link Unverifiable} for a part that does not end soon. */
    public static List<DifferingStatements> parts(Statements first, Statements second, Catalog start, int most) {
        Catalog session = start.withTables(name -> Table.UNKNOWN);
        List<DifferingStatements> parts = new ArrayList<>();
        int one = 0;
        int other = 0;
        while ((one < first.size() || other < second.size()) && parts.size() < most) {
            int next = one + 1;
            if (one < first.size() && other < second.size() && first.text(one).equals(second.text(other))) {
                other++;
            } else {
                DifferingStatements part = shortened(
                        new DifferingStatements(
                                one, first.slice(one, first.size()), second.slice(other, second.size())),
                        session);
                parts.add(part);
                next = one + part.first().size();
                other += part.second().size();
            }
            for (; one < next; one++) {
                if (first.changesSession(one)) {
                    session.apply(first.statement(one));
                }
            }
        }
        return parts;
    }

    /** From all that is left of both scripts, to their first junction. */
    private static DifferingStatements shortened(DifferingStatements rest, Catalog session) {
        Reach one = new Reach(rest.first(), session);
        Reach other = new Reach(rest.second(), session);
        for (boolean grew = true; grew; ) {
            for (Junction junction : List.of(one.junction(), other.junction())) {
                if (one.junctions.containsKey(junction) && other.junctions.containsKey(junction)) {
                    return new DifferingStatements(rest.index(), one.upTo(junction), other.upTo(junction));
                }
            }
            grew = one.grow();
            grew |= other.grow();
        }
        throw new Unverifiable(
                rest.position(),
                "from here the statements, tables or settings stay different for too long to be compared as a part");
    }
}
