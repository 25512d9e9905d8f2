/** What several rules share in reading a statement. */
package dev.hivetune.rules.reading;
