package dev.hivetune.lineage;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Position;
import java.util.Set;

/** A name without a table before it, in a join of these tables. It becomes ambiguous when one more of them has such a column. */
record JoinedName(String name, Set<TableName> tables, Position statement, Position place) {}
