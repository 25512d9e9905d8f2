/** A bound script as the rules see it: each statement with the session before it. */
package dev.hivetune.rewrite.script;
