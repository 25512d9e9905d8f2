/** The two scripts as text: their placeholders filled in, and for long ones the parts in which they differ. */
package dev.hivetune.verify.script;
