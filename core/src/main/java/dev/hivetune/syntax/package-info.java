/** Text and positions: what every other part of hivetune points into. */
package dev.hivetune.syntax;
