/** Cuts a rewritten query block loose from its statement, so that the gate can compare it on its own. */
package dev.hivetune.verify.block;
