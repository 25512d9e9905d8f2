/** Looks for a small database on which two scripts differ. {@link dev.hivetune.verify.Verifier} is the way in. */
package dev.hivetune.verify;
