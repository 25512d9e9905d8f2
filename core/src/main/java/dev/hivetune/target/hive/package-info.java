/** The hazards of Hive. A test on the real servers shows each. */
package dev.hivetune.target.hive;
