/** Work that is done again although its result is there: on rows that are distinct already, or on days that are past. */
package dev.hivetune.rules.repeat;
