/** Reading the same table again and again. */
package dev.hivetune.rules.scan;
