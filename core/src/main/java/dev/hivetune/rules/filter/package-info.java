/** Conditions that do not mean what they seem to, mostly because of NULL or a conversion. */
package dev.hivetune.rules.filter;
