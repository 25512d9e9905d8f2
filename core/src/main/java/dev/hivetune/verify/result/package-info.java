/** What a script leaves behind, and how two of those compare. */
package dev.hivetune.verify.result;
