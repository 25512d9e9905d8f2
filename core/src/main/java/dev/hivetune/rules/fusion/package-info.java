/** Work that one statement does several times over the same input, and the fusion that does it once. */
package dev.hivetune.rules.fusion;
