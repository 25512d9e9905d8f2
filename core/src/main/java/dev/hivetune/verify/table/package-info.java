/** Tables as the verifier sees them: their shape, their keys and their rows. */
package dev.hivetune.verify.table;
