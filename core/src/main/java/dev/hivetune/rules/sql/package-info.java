/** Writing new SQL out of the user's own text, in the user's own style. */
package dev.hivetune.rules.sql;
