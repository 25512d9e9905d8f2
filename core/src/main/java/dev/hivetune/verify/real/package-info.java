/** Compares rows where they are, on the user's engine, and with that two scripts on real data. */
package dev.hivetune.verify.real;
