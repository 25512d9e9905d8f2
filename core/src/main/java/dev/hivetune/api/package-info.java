/** The mark of what programs may depend on. */
package dev.hivetune.api;
