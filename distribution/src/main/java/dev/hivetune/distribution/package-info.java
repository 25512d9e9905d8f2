/** What the build runs to write the archive's generated files. None of it is in the archive. */
package dev.hivetune.distribution;
