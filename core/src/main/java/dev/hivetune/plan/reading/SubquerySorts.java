package dev.hivetune.plan.reading;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.SortKey;
import java.util.List;

/** From Hive 3 on, the ORDER BY or SORT BY of a subquery, a CTE or a view is dropped unless it has a LIMIT. */
public final class SubquerySorts {
    private SubquerySorts() {}

    /** Those of ORDER BY, or else of SORT BY. */
    public static List<SortKey> keys(Arrangement arrangement) {
        return arrangement.orderBy().isEmpty() ? arrangement.sortBy() : arrangement.orderBy();
    }

    /** Whether some version that the target may be drops it, if it is a subquery's. */
    public static boolean isDropped(Arrangement arrangement, Settings settings) {
        return !keys(arrangement).isEmpty()
                && arrangement.limit().isEmpty()
                && settings.mayBeOn(HiveSetting.REMOVE_ORDER_BY_IN_SUBQUERY);
    }
}
