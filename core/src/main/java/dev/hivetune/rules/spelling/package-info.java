/** Text that does not parse because a web page or an input method changed its characters. */
package dev.hivetune.rules.spelling;
