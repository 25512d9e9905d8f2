/** The bugs of Hive that a correct rewrite can walk into, one class each. */
package dev.hivetune.target.hive.hazard;
