/** What Hive does with a statement, as steps with fitted prices. */
package dev.hivetune.target.hive.cost;
