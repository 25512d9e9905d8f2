/** What an engine does with a plan, where that decides whether a rewrite is safe. */
package dev.hivetune.target;
